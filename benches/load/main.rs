//! The load generator: plays many games against a server on loopback, and prints what it measured as JSON.

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
fn main() -> std::process::ExitCode {
    linux::main()
}

#[cfg(not(target_os = "linux"))]
fn main() -> std::process::ExitCode {
    eprintln!("The benchmark needs Linux.");
    std::process::ExitCode::FAILURE
}
