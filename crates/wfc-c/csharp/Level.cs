using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace WfcKit
{
    /// <summary>A finished map. Its cells can still be read once it is disposed.</summary>
    public sealed class Level : IDisposable
    {
        /// <summary>A cell that holds no tile.</summary>
        public const int Open = -1;

        private readonly LevelHandle handle;
        private readonly IReadOnlyList<IReadOnlyList<Tile>> tiles;
        private readonly int[][] layers;

        internal Level(LevelHandle handle, IReadOnlyList<IReadOnlyList<Tile>> tiles)
        {
            this.handle = handle;
            this.tiles = tiles;
            Native.Check(Native.wfc_level_info(handle, out var info));
            Seed = info.Seed;
            Size = info.Size;
            layers = new int[tiles.Count][];
            for (var layer = 0; layer < layers.Length; layer++)
            {
                layers[layer] = new int[Size.Volume];
                Native.Check(Native.wfc_level_cells(handle, (nuint)layer, layers[layer], (nuint)Size.Volume));
            }
        }

        /// <summary>The seed that makes it again.</summary>
        public ulong Seed { get; }

        /// <summary>Its size.</summary>
        public Size Size { get; }

        /// <summary>The tile at a position, counted from the top left.</summary>
        public Tile this[int x, int y, int z = 0, int layer = 0] => tiles[layer][layers[layer][Size.IndexOf(x, y, z)]];

        /// <summary>A layer as the numbers of its tiles, in the order of <see cref="Size.IndexOf"/>.</summary>
        public ReadOnlySpan<int> Cells(int layer = 0) => layers[layer];

        /// <summary>
        /// Makes a new map as wfc repair does. The edited cells take the place of this map's: those of
        /// the ground, or of several layers one after another, with <see cref="Open"/> for a gap.
        /// </summary>
        public Level Repair(Options options = null, int[] edited = null)
        {
            Native.Check(Native.wfc_level_repair(handle, edited, (nuint)(edited?.Length ?? 0), Native.Json(options), out var level));
            return new Level(level, tiles);
        }

        /// <summary>The file of this name, such as level.png, and any that goes beside it.</summary>
        public Dictionary<string, byte[]> Export(string name)
        {
            Native.Check(Native.wfc_level_export(handle, Native.Utf8(name), out var exported));
            using (exported)
            {
                var files = new Dictionary<string, byte[]>();
                Native.Check(Native.wfc_export_count(exported, out var count));
                for (nuint index = 0; index < count; index++)
                {
                    Native.Check(Native.wfc_export_file(exported, index, out var file));
                    var bytes = new byte[checked((int)file.Length)];
                    Marshal.Copy(file.Bytes, bytes, 0, bytes.Length);
                    files[Native.Text(file.Name)] = bytes;
                }
                return files;
            }
        }

        /// <summary>Frees what Repair and Export need.</summary>
        public void Dispose() => handle.Dispose();
    }
}
