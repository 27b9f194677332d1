//! Makes sure that a program, and whatever it starts, ends with this process.
//!
//! On Unix the program joins a process group led by a guard: a shell that waits on a pipe from us
//! and then kills its group. The pipe closes however we end, `kill -9` included. The group of its
//! own also keeps the terminal's Ctrl-C from the program, whose death would count as a forfeit.

use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, thread};

use parking_lot::Mutex;

/// macOS cannot make a pipe and keep it from children in one step. A child that another thread
/// started in between would hold the pipe open, and its reader would never see the end.
static STARTING: Mutex<()> = Mutex::new(());

pub(super) struct Family {
    pub(super) child: Child,
    guard: Option<Guard>,
}

impl Family {
    pub(super) fn spawn(mut command: Command) -> io::Result<Family> {
        let _alone = STARTING.lock();
        let guard = Guard::post(&mut command);
        let child = command.spawn()?;
        Ok(Family { child, guard })
    }

    pub(super) fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// Kills all of them, once the program has ended or `grace` has passed. Gives the program's
    /// status if it had ended.
    pub(super) fn end(&mut self, grace: Duration) -> Option<ExitStatus> {
        let deadline = Instant::now() + grace;
        while self.is_running() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        let status = self.child.try_wait().ok().flatten();
        self.guard = None;
        // These fail only if it is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
        status
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.end(Duration::ZERO);
    }
}

struct Guard(Child);

impl Guard {
    /// Starts a guard, and has `command` join its group. Without `/bin/sh` there is none.
    #[cfg(unix)]
    fn post(command: &mut Command) -> Option<Guard> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]);
        guard
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let guard = guard.env_clear().process_group(0).spawn().ok();
        command.process_group(guard.as_ref().map_or(0, |guard| guard.id() as i32));
        guard.map(Guard)
    }

    #[cfg(not(unix))]
    fn post(_: &mut Command) -> Option<Guard> {
        None
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.wait();
    }
}
