//! Shards: any bytes as a file, and any frames and claims behind sound checksums.
#![no_main]

mod exercise;
#[path = "../../cli/forge.rs"]
#[expect(dead_code, reason = "the manifest here is that of a part")]
mod forge;

use exercise::{SCRATCH, exercise};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[size, flags, prefix], rest)) = data.split_first_chunk() else { return };
    let kind = [size % 34, flags & 1, flags >> 1 & 1];
    let frames: Vec<_> =
        rest.split(|&byte| byte == 0xFE).take(4).filter_map(|bytes| frame(kind, bytes)).collect();
    let prefix = frames
        .first()
        .and_then(|frame| frame.first.first())
        .map_or(prefix, |row| row ^ (flags >> 7));
    let (forged, entry) = forge::shard(kind, &[prefix], &frames);

    let path = SCRATCH.path().join(format!("q{:02}-{prefix:02}.zst", kind[0]));
    std::fs::write(&path, if flags & 4 == 0 { forged } else { edited(forged, rest) }).unwrap();
    // As one part of two, the store is not held to the published count before it is searched.
    let manifest = forge::record(b"QSIDEMAN", 1, &[&kind[..], &[1, 2, 1], &entry].concat());
    std::fs::write(SCRATCH.path().join("queenside.manifest"), manifest).unwrap();
    exercise(SCRATCH.path());
    exercise(&path);
    std::fs::remove_file(path).unwrap();
});

/// Two counts, the first board, and the plain bytes. Text has a byte of input for each number.
fn frame([size, format, _]: [u8; 3], bytes: &[u8]) -> Option<forge::Frame> {
    let (&[stored, members], rest) = bytes.split_first_chunk()?;
    let (first, code) = rest.split_at_checked(size.into())?;
    let (mut stored, mut plain) = (u64::from(stored), code.to_vec());
    if format == 0 && size > 0 {
        let token =
            |row: &u8| if *row < 32 { row.to_string() } else { char::from(row & 0x7F).into() };
        let line = |board: &[u8]| board.iter().map(token).collect::<Vec<_>>().join(" ") + "\n";
        plain = rest.chunks_exact(size.into()).map(line).collect::<String>().into();
        stored = (rest.len() / usize::from(size)) as u64;
    }
    Some(forge::Frame {
        first: first.to_vec(),
        stored,
        solutions: stored + u64::from(members),
        plain,
    })
}

/// `file` with bytes replaced as `edits` say, and then the checksum of each record made sound.
fn edited(mut file: Vec<u8>, edits: &[u8]) -> Vec<u8> {
    let record_at = |magic: &[u8]| {
        let start = file.windows(8).rposition(|window| window == magic)?;
        let length = u32::from_le_bytes(*file[..start].last_chunk()?) as usize;
        Some(start..start + length.checked_sub(4)?).filter(|record| record.end + 4 <= file.len())
    };
    let records = [record_at(b"QSIDEHDR"), record_at(b"QSIDEIDX")];
    for &[at, byte] in edits.as_rchunks().1.iter().rev().take(3) {
        let at = (file.len() * 256 - 1 - usize::from(at)) % file.len();
        file[at] = byte;
    }
    for record in records.into_iter().flatten() {
        let checksum = crc32fast::hash(&file[record.clone()]);
        file[record.end..][..4].copy_from_slice(&checksum.to_le_bytes());
    }
    file
}
