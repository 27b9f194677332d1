//! One running copy of an outside program.
//!
//! A thread serves each of its three streams, so that neither a program that reads nothing nor one
//! that writes without end can block the game or fill the memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use pardal_core::{Forfeit, Program};
use parking_lot::Mutex;
use serde_json::Value;

use super::family::Family;
use super::{cpu, protocol};

const HASH_SEED: &str = "PYTHONHASHSEED";
const MAX_LINE_BYTES: usize = 1 << 20;
/// How much of the end of standard error is kept.
const KEPT_ERROR_BYTES: usize = 16 << 10;
/// How long a program has to end by itself once its input is closed.
const GRACE: Duration = Duration::from_secs(1);

/// An answer is awaited this long at a time.
const WAIT: Duration = Duration::from_millis(50);
/// A wait that ends this much too late shows that we were stopped, as by Ctrl-Z.
const STOPPED: Duration = Duration::from_millis(100);

/// How a program failed a request.
pub(super) enum Fault {
    /// It closed its output, most likely by ending.
    Closed,
    /// It gave no answer within this time.
    Silent(Duration),
    /// It wrote something that is no answer.
    Garbage(String),
    /// It kept to the protocol's form, so it can still be told that the game is over.
    WrongAnswer(String),
}

pub(super) struct Process {
    family: Family,
    /// The way to the program's input, or when that was closed.
    requests: Result<Sender<String>, Instant>,
    lines: Receiver<Vec<u8>>,
    errors: Arc<Mutex<VecDeque<u8>>>,
    /// Hangs up when standard error has been read to its end.
    errors_ended: Receiver<()>,
    last_id: u64,
    /// Stands in for its processor time where the system does not tell that.
    waited: Duration,
    cpu_taken: Duration,
}

impl Process {
    pub(super) fn spawn(program: &Program) -> Result<Process, String> {
        let budget = match program.budget {
            None if program.takes_budget() => {
                return Err(format!(
                    "its command has {}, so put a number in its place, or set `cpu-ms`",
                    Program::BUDGET
                ));
            }
            budget => budget.unwrap_or_default().to_string(),
        };
        let words = Vec::from_iter(
            program
                .command
                .iter()
                .map(|word| word.replace(Program::BUDGET, &budget)),
        );
        let (file, arguments) = words.split_first().ok_or("its command is empty")?;
        let directory = &program.directory;
        if !directory.is_dir() {
            return Err(format!("its folder {} does not exist", directory.display()));
        }
        // Systems differ on where a relative path starts once the folder is changed.
        let mut command = match Path::new(file).components().count() {
            1 => Command::new(file),
            _ => Command::new(directory.join(file)),
        };
        command.args(arguments).current_dir(directory);
        // Or else a Python program's sets have another order in each run, and so may its moves.
        command.env(HASH_SEED, std::env::var_os(HASH_SEED).unwrap_or("0".into()));
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let process = Family::spawn(command).and_then(Process::attach);
        process.map_err(|error| format!("running `{file}` in {}: {error}", directory.display()))
    }

    fn attach(mut family: Family) -> io::Result<Process> {
        let child = &mut family.child;
        let streams = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .zip(child.stderr.take());
        let ((mut input, output), error_output) = streams.expect("all three streams are piped");
        let (requests, unsent) = mpsc::channel::<String>();
        let (line_sender, lines) = mpsc::sync_channel(1);
        let (still_reading, errors_ended) = mpsc::channel();
        let errors = Arc::new(Mutex::new(VecDeque::new()));
        let kept = Arc::clone(&errors);
        thread::Builder::new().spawn(move || {
            unsent
                .iter()
                .try_for_each(|line| input.write_all(line.as_bytes()))
        })?;
        thread::Builder::new().spawn(move || forward_lines(output, &line_sender))?;
        thread::Builder::new().spawn(move || {
            keep_end(error_output, &kept);
            drop(still_reading);
        })?;
        Ok(Process {
            family,
            requests: Ok(requests),
            lines,
            errors,
            errors_ended,
            last_id: 0,
            waited: Duration::ZERO,
            cpu_taken: Duration::ZERO,
        })
    }

    /// Sends a message that takes no answer. If the program is gone, the next request shows it.
    pub(super) fn tell(&mut self, message: &Value) {
        if let Ok(requests) = &self.requests {
            let _ = requests.send(format!("{message}\n"));
        }
    }

    /// Sends a message with a new id, and waits for the answer.
    pub(super) fn ask(&mut self, mut request: Value, limit: Duration) -> Result<Value, Fault> {
        self.last_id += 1;
        request["id"] = self.last_id.into();
        self.tell(&request);
        match self.next_line(limit) {
            Ok(line) if line.len() > MAX_LINE_BYTES => Err(Fault::Garbage(format!(
                "it wrote a line of more than {MAX_LINE_BYTES} bytes"
            ))),
            Ok(line) => protocol::read_answer(&line, self.last_id),
            // A child of its own may hold its output open after it has ended.
            Err(RecvTimeoutError::Timeout) if self.family.is_running() => Err(Fault::Silent(limit)),
            Err(_) => Err(Fault::Closed),
        }
    }

    /// Time for which we were stopped does not count: nobody was there to read the answer.
    fn next_line(&mut self, mut left: Duration) -> Result<Vec<u8>, RecvTimeoutError> {
        loop {
            let (wait, started) = (left.min(WAIT), Instant::now());
            let line = self.lines.recv_timeout(wait);
            let spent = Some(started.elapsed()).filter(|&spent| spent < wait + STOPPED);
            self.waited += spent.unwrap_or_default();
            left = left.saturating_sub(spent.unwrap_or_default());
            if line != Err(RecvTimeoutError::Timeout) || left.is_zero() {
                return line;
            }
        }
    }

    /// Whether it ends by itself, and without an error.
    pub(super) fn exits_cleanly(&mut self) -> bool {
        self.close(GRACE).is_some_and(|status| status.success())
    }

    /// The processor time that it has used since the last call.
    pub(super) fn take_cpu(&mut self) -> Duration {
        let more = self.untaken_cpu();
        self.cpu_taken += more;
        more
    }

    pub(super) fn untaken_cpu(&self) -> Duration {
        let total = cpu::used_by(self.family.child.id()).unwrap_or(self.waited);
        total.saturating_sub(self.cpu_taken)
    }

    /// Ends the program, and gives the fault's account with the end of its standard error.
    pub(super) fn dismiss(mut self, fault: Fault) -> Forfeit {
        let listens = matches!(fault, Fault::Closed | Fault::WrongAnswer(_));
        let status = self.close(if listens { GRACE } else { Duration::ZERO });
        let mut forfeit = match (fault, status) {
            (Fault::Closed, Some(status)) => Forfeit::new(format!("it ended ({status})")),
            (Fault::Closed, None) => Forfeit::new("it closed its standard output"),
            (Fault::Silent(limit), _) => Forfeit::on_time(format!(
                "it gave no answer within {} s (does it flush its output after each line?)",
                limit.as_secs_f64()
            )),
            (Fault::Garbage(reason) | Fault::WrongAnswer(reason), _) => Forfeit::new(reason),
        };
        let _ = self.errors_ended.recv_timeout(GRACE);
        let mut errors = self.errors.lock();
        let mut errors = String::from_utf8_lossy(errors.make_contiguous()).into_owned();
        errors.retain(|letter| !letter.is_control() || "\n\t".contains(letter));
        if !errors.trim().is_empty() {
            forfeit.reason += "\nThe end of its standard error:";
            forfeit
                .reason
                .extend(errors.lines().map(|line| format!("\n  {line}")));
        }
        forfeit
    }

    /// Closes its input, which tells it to exit.
    pub(super) fn hang_up(&mut self) {
        if self.requests.is_ok() {
            self.requests = Err(Instant::now());
        }
    }

    /// Gives the status if the program ended by itself.
    fn close(&mut self, grace: Duration) -> Option<ExitStatus> {
        self.hang_up();
        let used = self.requests.as_ref().err().map(Instant::elapsed);
        self.family
            .end(grace.saturating_sub(used.unwrap_or_default()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.close(GRACE);
    }
}

/// Passes on each line that is not blank; one that is too long is cut just past the limit.
fn forward_lines(output: impl Read, lines: &SyncSender<Vec<u8>>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let read = (&mut output)
            .take(MAX_LINE_BYTES as u64 + 1)
            .read_until(b'\n', &mut line);
        let is_blank = line.len() <= MAX_LINE_BYTES && line.trim_ascii().is_empty();
        if !matches!(read, Ok(1..)) || (!is_blank && lines.send(line).is_err()) {
            return;
        }
    }
}

fn keep_end(mut stream: impl Read, kept: &Mutex<VecDeque<u8>>) {
    let mut buffer = [0; KEPT_ERROR_BYTES];
    while let Ok(count @ 1..) = stream.read(&mut buffer) {
        let mut kept = kept.lock();
        kept.extend(&buffer[..count]);
        let excess = kept.len().saturating_sub(KEPT_ERROR_BYTES);
        kept.drain(..excess);
    }
}
