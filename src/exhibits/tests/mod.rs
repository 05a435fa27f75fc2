mod content;
mod own_variants;
mod own_work;
mod tours;
