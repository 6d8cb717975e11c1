//! Devices and pipes: reads and writes that Ctrl-C can end, and the names of our own output.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

/// What Ctrl-C raises.
pub static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Opening such a path anew would start at the beginning of the file that the shell has put behind it.
pub fn own_output(path: &Path) -> Option<Box<dyn Write + Send>> {
    match path.to_str()? {
        "/dev/stdout" | "/dev/fd/1" | "/proc/self/fd/1" => Some(Box::new(io::stdout())),
        "/dev/stderr" | "/dev/fd/2" | "/proc/self/fd/2" => Some(Box::new(io::stderr())),
        _ => None,
    }
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    #[cfg(unix)]
    if fifo::is_at(path) {
        return Ok(Box::new(fifo::Fifo::for_reading(path)?));
    }
    Ok(Box::new(File::open(path)?))
}

pub fn append_to(path: &Path) -> io::Result<Box<dyn Write + Send>> {
    #[cfg(unix)]
    if fifo::is_at(path) {
        return Ok(Box::new(fifo::Fifo::for_writing(path)?));
    }
    Ok(Box::new(
        File::options().create(true).append(true).open(path)?,
    ))
}

/// The system would wait for the other end, and start to wait again after Ctrl-C. So nothing here blocks.
#[cfg(unix)]
mod fifo {
    use std::fs::File;
    use std::io::{self, ErrorKind, Read, Write};
    use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
    use std::path::Path;
    use std::sync::atomic::Ordering;
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    const PATIENCE: Duration = Duration::from_millis(50);

    pub fn is_at(path: &Path) -> bool {
        path.metadata()
            .is_ok_and(|found| found.file_type().is_fifo())
    }

    pub struct Fifo(File);

    impl Fifo {
        pub fn for_reading(path: &Path) -> io::Result<Self> {
            File::options()
                .read(true)
                .custom_flags(libc::O_NONBLOCK)
                .open(path)
                .map(Self)
        }

        pub fn for_writing(path: &Path) -> io::Result<Self> {
            until_done(|| {
                match File::options()
                    .write(true)
                    .custom_flags(libc::O_NONBLOCK)
                    .open(path)
                {
                    // It has no reader yet.
                    Err(error) if error.raw_os_error() == Some(libc::ENXIO) => {
                        std::thread::sleep(PATIENCE);
                        Err(ErrorKind::WouldBlock.into())
                    }
                    outcome => outcome.map(Self),
                }
            })
        }

        fn wait_for(&self, event: PollFlags) -> io::Result<()> {
            let patience = Timespec::try_from(PATIENCE).ok();
            match poll(&mut [PollFd::new(&self.0, event)], patience.as_ref())? {
                0 => Err(ErrorKind::WouldBlock.into()),
                _ => Ok(()),
            }
        }
    }

    impl Read for Fifo {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            check_interrupt()?;
            until_done(|| {
                self.wait_for(PollFlags::IN)
                    .and_then(|()| self.0.read(buffer))
            })
        }
    }

    impl Write for Fifo {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            until_done(|| {
                self.wait_for(PollFlags::OUT)
                    .and_then(|()| self.0.write(bytes))
            })
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    fn until_done<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
        loop {
            match attempt() {
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                {
                    check_interrupt()?
                }
                outcome => return outcome,
            }
        }
    }

    fn check_interrupt() -> io::Result<()> {
        if super::INTERRUPT.load(Ordering::Relaxed) {
            return Err(io::Error::other(crate::text::Fault::interruption()));
        }
        Ok(())
    }
}
