//! The `plyground` program.

fn main() -> std::process::ExitCode {
    plyground::main()
}
