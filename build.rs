//! Whole folders are embedded in the binary, and Cargo cannot see that by itself.

fn main() {
    println!("cargo::rerun-if-changed=variants");
    println!("cargo::rerun-if-changed=assets");
}
