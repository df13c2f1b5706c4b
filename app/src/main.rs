fn main() -> std::process::ExitCode {
    octavo::run()
}
