fn main() -> std::process::ExitCode {
    tetris::cli::main()
}
