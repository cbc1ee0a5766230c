//! What a caller decides about any long call: threads, kernel, progress, and when to stop.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Kernel;
use crate::error::{Error, Result, ensure_within};

const MAX_THREADS: u64 = 4096;

/// How far a long call has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done so far.
    pub done: u64,
    /// All of the work, exactly or as an estimate, if that is known.
    pub total: Option<u64>,
    /// What is counted, as a plural noun.
    pub unit: &'static str,
}

/// How a long call runs. No setting changes a result.
///
/// The default uses every core and the widest kernel. Clones share one pool of threads.
///
/// ```
/// use std::sync::{Arc, atomic::AtomicBool};
///
/// let stop = Arc::new(AtomicBool::new(false));
/// let control = queenside::Control::new()
///     .with_threads(2)
///     .with_cancel_flag(stop.clone())
///     .with_progress(|progress| eprintln!("{} {}", progress.done, progress.unit));
/// ```
#[derive(Clone, Default)]
pub struct Control {
    threads: usize,
    kernel: Kernel,
    cancel: Arc<AtomicBool>,
    deadline: Option<Instant>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    pool: Arc<OnceLock<ThreadPool>>,
}

impl Control {
    /// Every core, the widest kernel, no progress and no cancelling.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works on `threads` threads, or on every core if that is 0.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, pool: Arc::default(), ..self }
    }

    /// Uses `kernel`. Calls fail if the processor lacks it.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Ends calls with [`Error::Cancelled`] soon after `cancel` becomes true.
    #[must_use]
    pub fn with_cancel_flag(self, cancel: Arc<AtomicBool>) -> Self {
        Self { cancel, ..self }
    }

    /// Ends calls with [`Error::TimedOut`] soon after `timeout` has passed, counted from now.
    ///
    /// A store or a count file that was being written can be resumed.
    ///
    /// ```
    /// use std::time::Duration;
    /// use queenside::{Control, Error};
    ///
    /// let control = Control::new().with_timeout(Duration::from_millis(10));
    /// let empty = queenside::Preset::empty(30)?;
    /// assert!(matches!(queenside::count_completions(&empty, &control), Err(Error::TimedOut)));
    /// # Ok::<(), Error>(())
    /// ```
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(timeout), ..self }
    }

    /// Calls `progress` now and then, from any thread.
    #[must_use]
    pub fn with_progress(self, progress: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(progress)), ..self }
    }

    /// The same control, with the same threads, but reporting no progress.
    #[must_use]
    pub fn silent(&self) -> Self {
        Self { progress: None, ..self.clone() }
    }

    /// The number of threads that calls work on.
    pub fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        match self.threads {
            0 => *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from)),
            threads => threads,
        }
    }

    /// The kernel to run: never `Auto`, and an error if the processor lacks it.
    pub fn kernel(&self) -> Result<Kernel> {
        self.kernel.resolve()
    }

    /// The rayon pool, started on first use.
    pub(crate) fn pool(&self) -> Result<&ThreadPool> {
        if let Some(pool) = self.pool.get() {
            return Ok(pool);
        }
        let threads = self.threads();
        ensure_within("the number of threads", threads as u64, 1..=MAX_THREADS)?;
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
            Error::invalid(format!("cannot start {threads} threads: {error}; ask for fewer"))
        })?;
        Ok(self.pool.get_or_init(|| pool))
    }

    /// Fails once the caller has cancelled, or time has run out.
    pub(crate) fn proceed(&self) -> Result<()> {
        match self.deadline {
            _ if self.cancel.load(Ordering::Relaxed) => Err(Error::Cancelled),
            Some(deadline) if Instant::now() >= deadline => Err(Error::TimedOut),
            _ => Ok(()),
        }
    }

    pub(crate) fn report(&self, done: u64, total: Option<u64>, unit: &'static str) {
        if let Some(progress) = &self.progress {
            progress(Progress { done, total, unit });
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("threads", &self.threads())
            .field("kernel", &self.kernel)
            .finish_non_exhaustive()
    }
}
