//! The `rankfile` program.

fn main() -> std::process::ExitCode {
    rankfile::internal::cli::main()
}
