/// The directions in which cells connect. Implement it for a grid with directions of its own.
///
/// `opposite` must undo itself. A direction may be its own opposite, as on an undirected graph.
///
/// ```
/// use wfc_grid::{Compass, Direction};
///
/// #[derive(Clone, Copy, PartialEq)]
/// enum Time { Earlier, Later }
///
/// impl Direction for Time {
///     const ALL: &'static [Self] = &[Self::Earlier, Self::Later];
///
///     fn opposite(self) -> Self {
///         Self::ALL[1 - self.index()]
///     }
///
///     fn name(self) -> &'static str {
///         ["earlier", "later"][self.index()]
///     }
/// }
///
/// assert_eq!(Compass::of::<Time>()?.side_count(), 2);
/// # Ok::<(), wfc_grid::GridError>(())
/// ```
pub trait Direction: Copy + PartialEq + 'static {
    /// Every direction, in index order: 1 to 64 of them.
    const ALL: &'static [Self];

    /// The direction that leads back.
    fn opposite(self) -> Self;

    /// What messages call this direction.
    fn name(self) -> &'static str;

    /// The position in [`ALL`](Self::ALL), and so in a cell's slots and a tile's edges.
    fn index(self) -> usize {
        Self::ALL.iter().take_while(|&&direction| direction != self).count()
    }
}

macro_rules! directions {
    ($(#[$doc:meta])* $type:ident { $($variant:ident $name:literal / $opposite:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $type {
            $(#[doc = concat!("Called `", $name, "`.")] $variant,)*
        }

        impl Direction for $type {
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            fn opposite(self) -> Self {
                match self { $(Self::$variant => Self::$opposite,)* }
            }

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            fn index(self) -> usize {
                self as usize
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

directions! {
    /// The sides of a square, anticlockwise from the top.
    Direction4 {
        North "north" / South,
        West "west" / East,
        South "south" / North,
        East "east" / West,
    }
}

directions! {
    /// The sides of a hexagon with a corner on top, anticlockwise. Such hexagons form rows.
    PointyHex {
        NorthEast "northeast" / SouthWest,
        NorthWest "northwest" / SouthEast,
        West "west" / East,
        SouthWest "southwest" / NorthEast,
        SouthEast "southeast" / NorthWest,
        East "east" / West,
    }
}

directions! {
    /// The sides of a hexagon with a side on top, anticlockwise. Such hexagons form columns.
    FlatHex {
        North "north" / South,
        NorthWest "northwest" / SouthEast,
        SouthWest "southwest" / NorthEast,
        South "south" / North,
        SouthEast "southeast" / NorthWest,
        NorthEast "northeast" / SouthWest,
    }
}

directions! {
    /// The faces of a cube: the sides of a square, then up (growing z) and down.
    CubeDirection {
        North "north" / South,
        West "west" / East,
        South "south" / North,
        East "east" / West,
        Up "up" / Down,
        Down "down" / Up,
    }
}
