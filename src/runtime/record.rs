//! The envelope of all stored metadata: eight magic bytes, a version, a bincode body and a CRC-32.

use std::path::Path;

use bincode::config::{Configuration, Limit, LittleEndian, Varint};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

/// The format version that this release writes, and the newest that it reads.
pub(crate) const VERSION: u32 = 1;

/// The longest record. Without a limit, nine damaged bytes could ask for 2⁶² more.
pub(crate) const MAX_BYTES: usize = 1 << 28;

const BINCODE: Configuration<LittleEndian, Varint, Limit<MAX_BYTES>> =
    bincode::config::standard().with_limit();

/// A value that is stored in an envelope.
pub(crate) trait Record: Serialize + DeserializeOwned {
    const MAGIC: [u8; 8];
    /// What messages call it.
    const NAME: &str;

    fn seal(&self) -> Vec<u8> {
        let mut bytes = [&Self::MAGIC[..], &VERSION.to_le_bytes()].concat();
        bincode::serde::encode_into_std_write(self, &mut bytes, BINCODE)
            .expect("plain data encodes into memory");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a record that fills `bytes`, which came from `path`.
    fn unseal(bytes: &[u8], path: &Path) -> Result<Self> {
        let damaged = |what: String| Error::damaged(path, format!("its {} {what}", Self::NAME));
        let fields = bytes.strip_prefix(&Self::MAGIC).and_then(<[u8]>::split_first_chunk);
        let Some((&version, rest)) = fields else {
            return Err(damaged(format!("does not begin with {}", Self::MAGIC.escape_ascii())));
        };
        let found = u32::from_le_bytes(version);
        let sound =
            rest.len() >= 4 && crc32fast::hash(&bytes[..bytes.len() - 4]) == checksum(bytes);
        match (sound, found) {
            (true, VERSION) => {}
            (true, 2..) => {
                return Err(Error::NewerFormat {
                    path: path.to_owned(),
                    found,
                    supported: VERSION,
                });
            }
            (false, VERSION) => return Err(damaged("fails its checksum".to_owned())),
            _ => {
                return Err(damaged(format!(
                    "claims format version {found} and is not sound; \
                     this queenside reads version {VERSION}"
                )));
            }
        }
        let body = &rest[..rest.len() - 4];
        match bincode::serde::decode_from_slice(body, BINCODE) {
            Ok((record, used)) if used == body.len() => Ok(record),
            Ok((_, used)) => Err(damaged(format!("has {} spare bytes", body.len() - used))),
            Err(error) => Err(damaged(format!("cannot be decoded: {error}"))),
        }
    }
}

/// The checksum that ends a sealed record.
pub(crate) fn checksum(sealed: &[u8]) -> u32 {
    sealed.last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes))
}
