//! The portable back end: a vector of one lane. It still gains from having no branches.

use super::lanes::Lanes;

#[derive(Clone, Copy)]
pub(in crate::search) struct Scalar;

impl Lanes for Scalar {
    const WIDTH: usize = 1;
    type Vector = u32;
    type Choice = bool;

    #[inline(always)]
    fn splat(self, value: u32) -> u32 {
        value
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> u32 {
        from[0]
    }

    #[inline(always)]
    fn pack(self, _: Self::Choice, values: u32, to: &mut [u32]) {
        to[0] = values;
    }

    #[inline(always)]
    fn nonzero(self, values: u32) -> Self::Choice {
        values != 0
    }

    #[inline(always)]
    fn count(self, chosen: Self::Choice) -> usize {
        chosen.into()
    }

    #[inline(always)]
    fn and(self, a: u32, b: u32) -> u32 {
        a & b
    }

    #[inline(always)]
    fn or(self, a: u32, b: u32) -> u32 {
        a | b
    }

    #[inline(always)]
    fn without(self, a: u32, b: u32) -> u32 {
        a & !b
    }

    #[inline(always)]
    fn min(self, a: u32, b: u32) -> u32 {
        a.min(b)
    }

    #[inline(always)]
    fn unless(self, a: u32, b: u32) -> u32 {
        std::hint::select_unpredictable(b == 0, a, 0)
    }

    #[inline(always)]
    fn shift_left(self, a: u32, by: u32) -> u32 {
        a.wrapping_shl(by)
    }

    #[inline(always)]
    fn shift_right(self, a: u32, by: u32) -> u32 {
        a.wrapping_shr(by)
    }

    #[inline(always)]
    fn without_lowest_bit(self, a: u32) -> u32 {
        a & a.wrapping_sub(1)
    }

    #[inline(always)]
    fn position(self, bit: u32) -> u32 {
        bit.trailing_zeros()
    }
}
