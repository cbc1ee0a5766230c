//! A second writer of the store format, made from `docs/format.md` alone.
//!
//! It seals anything with sound checksums, which lets tests and fuzzers reach the checks behind them.

/// A value in bincode's variable-length form.
pub fn varint(value: u64) -> Vec<u8> {
    let (mark, width) = match value {
        ..=250 => return vec![value as u8],
        251..=0xFFFF => (251, 2),
        0x1_0000..=0xFFFF_FFFF => (252, 4),
        _ => (253, 8),
    };
    [&[mark], &value.to_le_bytes()[..width]].concat()
}

pub fn bytes(items: &[u8]) -> Vec<u8> {
    [varint(items.len() as u64), items.to_vec()].concat()
}

pub fn record(magic: &[u8; 8], version: u32, body: &[u8]) -> Vec<u8> {
    let mut record = [magic, &version.to_le_bytes()[..], body].concat();
    record.extend(crc32fast::hash(&record).to_le_bytes());
    record
}

fn skippable(magic: u32, content: &[u8]) -> Vec<u8> {
    [&magic.to_le_bytes()[..], &(content.len() as u32).to_le_bytes(), content].concat()
}

/// A frame before it is compressed, and what the index will claim for it.
pub struct Frame {
    pub first: Vec<u8>,
    pub stored: u64,
    pub solutions: u64,
    pub plain: Vec<u8>,
}

/// The file of a shard and its entry in a manifest. `kind` is N, the format and whether unique.
pub fn shard(kind: [u8; 3], prefix: &[u8], frames: &[Frame]) -> (Vec<u8>, Vec<u8>) {
    let header = record(b"QSIDEHDR", 1, &[&kind[..], &bytes(prefix)].concat());
    let mut file = skippable(0x184D_2A51, &header);
    let mut sizes = vec![file.len() as u32, 0];
    let mut index = varint(frames.len() as u64);
    for Frame { first, stored, solutions, plain } in frames {
        let compressed = zstd::bulk::compress(plain, 1).unwrap();
        let (lengths, checksum) = ([plain.len(), compressed.len()], crc32fast::hash(&compressed));
        index.extend(bytes(first));
        let numbers = [*stored, *solutions, lengths[0] as u64, lengths[1] as u64, checksum.into()];
        index.extend(numbers.into_iter().flat_map(varint));
        sizes.extend([lengths[1] as u32, lengths[0] as u32]);
        file.extend(compressed);
    }
    let index = skippable(0x184D_2A52, &record(b"QSIDEIDX", 1, &index));
    let pin = u32::from_le_bytes(*index.last_chunk().unwrap());
    sizes.extend([index.len() as u32, 0, frames.len() as u32 + 2]);
    let mut table: Vec<u8> = sizes.into_iter().flat_map(u32::to_le_bytes).collect();
    table.extend([0, 0xB1, 0xEA, 0x92, 0x8F]);
    file.extend([index, skippable(0x184D_2A5E, &table)].concat());

    let sum = |field: fn(&Frame) -> u64| frames.iter().map(field).sum();
    let numbers =
        [sum(|frame| frame.stored), sum(|frame| frame.solutions), file.len() as u64, pin.into()];
    let entry = bytes(prefix).into_iter().chain(numbers.into_iter().flat_map(varint)).collect();
    (file, entry)
}

/// The manifest of a whole store with these entries.
pub fn manifest(kind: [u8; 3], entries: &[Vec<u8>]) -> Vec<u8> {
    let body = [&kind[..], &[1, 1], &varint(entries.len() as u64), &entries.concat()].concat();
    record(b"QSIDEMAN", 1, &body)
}
