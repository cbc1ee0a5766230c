//! Verifying stores, shards, and the solution files of any program.

mod files;
mod store;
mod targets;

use std::path::Path;

pub use files::{FileReport, FileVerdict, verify_files};
pub(super) use store::read_checked;
pub use store::{Fault, Verification, verify_shards};
pub use targets::Targets;

use crate::error::Result;
use crate::notation::{ReadOptions, Sources};
use crate::runtime::Control;
use crate::store::Shard;

/// Checks every byte and every board of the store in a folder, of one shard, or of a file of
/// solutions in any notation. [`verify_files`] has more to say about such files.
///
/// Damage is a [`Fault`] in the result. An error means that the check itself could not be made.
///
/// ```
/// use queenside::{Control, StoreSpec};
///
/// # let scratch = tempfile::tempdir().unwrap();
/// # let folder = scratch.path().join("q10");
/// let control = Control::new();
/// queenside::enumerate(&folder, StoreSpec::new(10)?, &control)?;
/// assert!(queenside::verify(&folder, &control)?.is_complete());
/// # Ok::<(), queenside::Error>(())
/// ```
pub fn verify(path: impl AsRef<Path>, control: &Control) -> Result<Verification> {
    let path = path.as_ref();
    if Shard::is_at(path) {
        verify_shards(&[path], control)
    } else if path.is_file() {
        let sources = Sources::new(&[path.into()], ReadOptions::new());
        Ok(verify_files(sources, false, control)?.to_verification(path))
    } else {
        store::verify_folder(path, control)
    }
}
