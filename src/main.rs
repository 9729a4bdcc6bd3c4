//! The `midnight-sim` command.

fn main() -> std::process::ExitCode {
    midnight_sim::cli::main()
}
