//! Tuning of the system's allocator. It acts on the whole process, so the library leaves it to us.
#![allow(unsafe_code)]

/// From this size on, the C library gives every block a mapping of its own.
#[cfg(target_os = "linux")]
const HUGE_BLOCK: usize = 32 << 20;

/// Asks Linux to back a huge block with pages of 2 MB.
///
/// Giving back a gigabyte of small pages takes a tenth of a second, which nothing can interrupt and
/// even an exit has to wait for. Huge pages go twenty times as fast, and are quicker to fill too.
///
/// # Safety
///
/// `block` is a live block of `System`.
#[inline]
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub unsafe fn prefer_huge_pages(block: *mut u8, bytes: usize) {
    #[cfg(target_os = "linux")]
    if bytes >= HUGE_BLOCK {
        // SAFETY: `block` is a live block of `malloc`, and the advice changes no byte of any page.
        // It covers the whole mapping, since `realloc` would have to copy one that it had split.
        unsafe {
            let before = block.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let length = before + libc::malloc_usable_size(block.cast());
            libc::madvise(block.wrapping_sub(before).cast(), length, libc::MADV_HUGEPAGE);
        }
    }
}
