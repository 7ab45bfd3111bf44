//! The `rankfile` program.

fn main() -> std::process::ExitCode {
    rankfile::internal::variant::folder::Folder::adopt_users();
    rankfile::internal::cli::main()
}
