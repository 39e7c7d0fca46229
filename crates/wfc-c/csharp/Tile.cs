namespace WfcKit
{
    /// <summary>What a number in a map's cells stands for.</summary>
    public sealed class Tile
    {
        internal Tile(int index, Native.Tile tile)
        {
            Index = index;
            Name = Native.Text(tile.Name);
            Base = Native.Text(tile.Base);
            Turns = tile.Turns;
            Mirrored = tile.Mirrored != 0;
        }

        /// <summary>Its number in its layer's cells.</summary>
        public int Index { get; }

        /// <summary>Its name, such as "lane 1".</summary>
        public string Name { get; }

        /// <summary>The name of the tile that it is a variant of, such as "lane", or else its own.</summary>
        public string Base { get; }

        /// <summary>To draw it, turn the base's art anticlockwise this many times.</summary>
        public int Turns { get; }

        /// <summary>Then swap left and right, if this is set.</summary>
        public bool Mirrored { get; }

        /// <summary>Its name.</summary>
        public override string ToString() => Name;
    }
}
