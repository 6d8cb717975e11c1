//! A program's input and output, without a thread between it and us: a question then costs two system calls and a wait.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::processes::{CHUNK, Heard};

pub struct Pipes {
    input: Option<ChildStdin>,
    /// What the program has had no room for yet.
    unsent: Vec<u8>,
    is_closing: bool,
    output: ChildStdout,
    buffer: Vec<u8>,
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&input, true)?;
        Ok(Self {
            input: Some(input),
            unsent: Vec::new(),
            is_closing: false,
            output,
            buffer: vec![0; CHUNK],
        })
    }

    pub fn send(&mut self, text: &str) {
        self.unsent.extend_from_slice(text.as_bytes());
        self.flush();
    }

    pub fn close_input(&mut self) {
        self.is_closing = true;
        self.flush();
    }

    fn flush(&mut self) {
        match self
            .input
            .as_mut()
            .filter(|_| !self.unsent.is_empty())
            .map(|input| input.write(&self.unsent))
        {
            Some(Ok(written)) => drop(self.unsent.drain(..written)),
            Some(Err(error))
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Some(Err(_)) | None => self.unsent.clear(),
        }
        self.input
            .take_if(|_| self.is_closing && self.unsent.is_empty());
    }

    pub fn hear(&mut self, patience: Duration) -> Heard {
        let writable = self
            .input
            .as_ref()
            .filter(|_| !self.unsent.is_empty())
            .map(|input| PollFd::new(input, PollFlags::OUT));
        let mut ends: Vec<_> = [PollFd::new(&self.output, PollFlags::IN)]
            .into_iter()
            .chain(writable)
            .collect();
        let is_ready = poll(&mut ends, Timespec::try_from(patience).ok().as_ref()).is_ok()
            && !ends[0].revents().is_empty();
        self.flush();
        match is_ready.then(|| self.output.read(&mut self.buffer)) {
            Some(Ok(length @ 1..)) => Heard::Bytes(self.buffer[..length].to_vec()),
            Some(Err(error)) if error.kind() == ErrorKind::Interrupted => Heard::Nothing,
            Some(_) => Heard::Closed,
            None => Heard::Nothing,
        }
    }
}
