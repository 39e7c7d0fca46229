using System;
using System.Collections.Generic;

namespace WfcKit
{
    /// <summary>A map that is being made. Disposing of it cancels it.</summary>
    public sealed class Solve : IDisposable
    {
        private readonly SolveHandle handle;
        private readonly IReadOnlyList<IReadOnlyList<Tile>> tiles;

        internal Solve(SolveHandle handle, IReadOnlyList<IReadOnlyList<Tile>> tiles)
        {
            this.handle = handle;
            this.tiles = tiles;
            Native.Check(Native.wfc_solve_size(handle, out var size));
            Size = size;
        }

        /// <summary>The size of its map.</summary>
        public Size Size { get; }

        /// <summary>The share of the cells that are decided, from 0 to 1. A repair can lower it.</summary>
        public double Progress { get; private set; }

        /// <summary>Takes up to this many steps, each about the work of one cell, and says whether the map is finished.</summary>
        public bool Advance(int steps)
        {
            Native.Check(Native.wfc_solve_advance(handle, checked((nuint)steps), out var progress));
            Progress = progress.Decided;
            return progress.Done != 0;
        }

        /// <summary>Copies the ground so far, with <see cref="Level.Open"/> where it is not decided.</summary>
        public void CopyCells(int[] cells) =>
            Native.Check(Native.wfc_solve_cells(handle, cells, (nuint)(cells?.Length ?? 0)));

        /// <summary>The map, once it is finished.</summary>
        public Level ToLevel()
        {
            Native.Check(Native.wfc_solve_level(handle, out var level));
            return new Level(level, tiles);
        }

        /// <summary>Frees the solve.</summary>
        public void Dispose() => handle.Dispose();
    }
}
