//! The least that a server of this protocol can cost: bare epoll on one thread, and no game.

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
fn main() -> std::io::Result<()> {
    linux::main()
}

#[cfg(not(target_os = "linux"))]
fn main() -> std::process::ExitCode {
    eprintln!("The benchmark needs Linux.");
    std::process::ExitCode::FAILURE
}
