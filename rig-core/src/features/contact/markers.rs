//! The points that outline a foot or a hand.

use glam::Vec3A;

/// Two points across a sole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MarkerRow<T = Vec3A> {
    /// On the side of the big toe or the thumb.
    pub inner: T,
    pub outer: T,
}

/// Three rows of points round a sole, or something for each of them. Types with four markers repeat the front row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Markers<T = Vec3A> {
    pub heel: MarkerRow<T>,
    pub ball: MarkerRow<T>,
    pub tip: MarkerRow<T>,
}

impl<T: Copy> MarkerRow<T> {
    #[inline]
    pub fn map<U>(self, change: impl Fn(T) -> U) -> MarkerRow<U> {
        MarkerRow { inner: change(self.inner), outer: change(self.outer) }
    }

    #[inline]
    pub fn iter(self) -> std::array::IntoIter<T, 2> {
        [self.inner, self.outer].into_iter()
    }
}

impl MarkerRow {
    #[inline]
    pub fn middle(self) -> Vec3A {
        self.inner.midpoint(self.outer)
    }
}

impl<T: Copy> Markers<T> {
    #[inline]
    pub fn map<U>(self, change: impl Fn(T) -> U) -> Markers<U> {
        Markers { heel: self.heel.map(&change), ball: self.ball.map(&change), tip: self.tip.map(&change) }
    }

    /// From the heel to the tip, inner before outer.
    #[inline]
    pub fn iter(self) -> std::array::IntoIter<T, 6> {
        let Self { heel, ball, tip } = self;
        [heel.inner, heel.outer, ball.inner, ball.outer, tip.inner, tip.outer].into_iter()
    }
}

impl Markers {
    #[inline]
    pub fn centre(self) -> Vec3A {
        self.iter().sum::<Vec3A>() / self.iter().len() as f32
    }

    /// From the heel to the tip.
    pub fn length(self) -> f32 {
        self.heel.inner.distance(self.tip.inner)
    }
}
