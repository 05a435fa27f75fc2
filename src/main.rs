fn main() -> std::process::ExitCode {
    raumschach::run()
}
