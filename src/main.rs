//! The `life-judge` command.

fn main() -> std::process::ExitCode {
    life_judge::main()
}
