//! From the bytes of a file to UTF-8 text with LF line ends.

mod decode;
mod npy;
mod text;

pub(super) use text::Text;
