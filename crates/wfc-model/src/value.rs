//! Values: what the positions of an output hold.

use fixedbitset::FixedBitSet;

/// What one position of an output holds. Usually value K is tile K. In a pattern model the values
/// are the example's colours or tiles, and each tile of the rules is a pattern of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ValueId(u32);

impl ValueId {
    /// The value with this number.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// The value's number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of values. Collect one from an iterator.
#[derive(Clone, Debug, Default)]
pub struct ValueSet(FixedBitSet);

impl ValueSet {
    /// Whether the value is in the set.
    #[inline]
    pub fn contains(&self, value: ValueId) -> bool {
        self.0.contains(value.index())
    }

    /// Whether there is no value.
    pub fn is_empty(&self) -> bool {
        self.0.is_clear()
    }

    /// The values, in order.
    pub fn iter(&self) -> impl Iterator<Item = ValueId> {
        self.0.ones().map(ValueId::new)
    }
}

impl Extend<ValueId> for ValueSet {
    fn extend<I: IntoIterator<Item = ValueId>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.0.grow_and_insert(value.index()));
    }
}

impl FromIterator<ValueId> for ValueSet {
    fn from_iter<I: IntoIterator<Item = ValueId>>(values: I) -> Self {
        let mut set = Self::default();
        set.extend(values);
        set
    }
}

impl From<ValueId> for ValueSet {
    fn from(value: ValueId) -> Self {
        Self::from_iter([value])
    }
}
