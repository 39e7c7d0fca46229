using System;
using System.Collections.Generic;

namespace WfcKit
{
    /// <summary>An endless world. Several threads may take parts of it at once, and the parts always fit.</summary>
    public sealed class World : IDisposable
    {
        private readonly WorldHandle handle;
        private readonly IReadOnlyList<IReadOnlyList<Tile>> tiles;

        internal World(WorldHandle handle, IReadOnlyList<IReadOnlyList<Tile>> tiles)
        {
            this.handle = handle;
            this.tiles = tiles;
            Native.Check(Native.wfc_world_info(handle, out var info));
            Seed = info.Seed;
            ChunkSize = info.Size;
        }

        /// <summary>The seed that makes it again.</summary>
        public ulong Seed { get; }

        /// <summary>The size of a chunk.</summary>
        public Size ChunkSize { get; }

        /// <summary>The chunk whose first cell is at x, y and z times the chunk size.</summary>
        public Level Chunk(long x, long y, long z = 0)
        {
            Native.Check(Native.wfc_world_chunk(handle, x, y, z, out var level));
            return new Level(level, tiles);
        }

        /// <summary>The part of this size whose first cell is at x, y and z.</summary>
        public Level Window(Size size, long x, long y, long z = 0)
        {
            Native.Check(Native.wfc_world_window(handle, x, y, z, size, out var level));
            return new Level(level, tiles);
        }

        /// <summary>Frees the world, once the calls that are under way have ended.</summary>
        public void Dispose() => handle.Dispose();
    }
}
