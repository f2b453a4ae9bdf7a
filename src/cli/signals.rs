//! The signals that stop the server. They are caught from [`Signals::catch`] on, not from the first wait.

use std::io;

pub enum Signal {
    /// Ctrl+C or Ctrl+\, or the terminal has closed.
    Interrupt,
    /// A supervisor asks, so `--drain` applies.
    Terminate,
}

#[cfg(unix)]
pub use unix::Signals;
#[cfg(windows)]
pub use windows::Signals;

#[cfg(unix)]
mod unix {
    use futures_util::future::OptionFuture;
    use tokio::signal::unix::{self, SignalKind, signal};

    use super::{Signal, io};

    pub struct Signals {
        interrupt: unix::Signal,
        quit: unix::Signal,
        terminate: unix::Signal,
        hangup: Option<unix::Signal>,
    }

    impl Signals {
        pub fn catch() -> io::Result<Signals> {
            // A database that reaches `ulimit -f` would otherwise kill the process. The handler stays after the drop.
            #[cfg(target_os = "linux")]
            drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
            Ok(Signals {
                interrupt: signal(SignalKind::interrupt())?,
                quit: signal(SignalKind::quit())?,
                terminate: signal(SignalKind::terminate())?,
                hangup: (!under_nohup()).then(|| signal(SignalKind::hangup())).transpose()?,
            })
        }

        pub async fn next(&mut self) -> Signal {
            tokio::select! {
                _ = self.interrupt.recv() => Signal::Interrupt,
                _ = self.quit.recv() => Signal::Interrupt,
                Some(_) = OptionFuture::from(self.hangup.as_mut().map(unix::Signal::recv)) => Signal::Interrupt,
                _ = self.terminate.recv() => Signal::Terminate,
            }
        }
    }

    /// Catching SIGHUP would undo `nohup`. Asking for a signal's action needs `unsafe`, but Linux lists the ignored ones.
    #[cfg(target_os = "linux")]
    fn under_nohup() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        mask.is_some_and(|mask| mask & 1 == 1)
    }

    /// Catching SIGHUP would undo `nohup`, which always takes stderr away from the terminal.
    #[cfg(not(target_os = "linux"))]
    fn under_nohup() -> bool {
        !io::IsTerminal::is_terminal(&io::stderr())
    }
}

#[cfg(windows)]
mod windows {
    use tokio::signal::windows::{CtrlBreak, CtrlC, CtrlClose, ctrl_break, ctrl_c, ctrl_close};

    use super::{Signal, io};

    pub struct Signals(CtrlC, CtrlClose, CtrlBreak);

    impl Signals {
        pub fn catch() -> io::Result<Signals> {
            Ok(Signals(ctrl_c()?, ctrl_close()?, ctrl_break()?))
        }

        pub async fn next(&mut self) -> Signal {
            tokio::select! {
                _ = self.0.recv() => Signal::Interrupt,
                _ = self.1.recv() => Signal::Interrupt,
                _ = self.2.recv() => Signal::Terminate,
            }
        }
    }
}
