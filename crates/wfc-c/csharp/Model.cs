using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;

namespace WfcKit
{
    /// <summary>Compiled rules. Any thread may use them, and what they make outlives them.</summary>
    public sealed class Model : IDisposable
    {
        private readonly ModelHandle handle;

        private Model(ModelHandle handle)
        {
            this.handle = handle;
            Native.Check(Native.wfc_model_warnings(handle, out var warnings));
            Warnings = Native.Text(warnings).Split('\n', StringSplitOptions.RemoveEmptyEntries);
            Native.Check(Native.wfc_model_layer_count(handle, out var layers));
            Layers = Enumerable.Range(0, (int)layers).Select(ReadTiles).ToArray();
        }

        /// <summary>The tiles of the ground, by their numbers in a map's cells.</summary>
        public IReadOnlyList<Tile> Tiles => Layers[0];

        /// <summary>The tiles of each layer, from the ground up.</summary>
        public IReadOnlyList<IReadOnlyList<Tile>> Layers { get; }

        /// <summary>What is legal in the rules, but probably not meant.</summary>
        public IReadOnlyList<string> Warnings { get; }

        /// <summary>Reads the text of a rules file in TOML.</summary>
        public static Model FromToml(string text) =>
            Load("rules.toml", new Dictionary<string, byte[]> { ["rules.toml"] = Encoding.UTF8.GetBytes(text) });

        /// <summary>Reads rules of any kind: the file of this name among some. Art is needed only for pictures.</summary>
        public static Model Load(string name, IReadOnlyDictionary<string, byte[]> files, Options options = null)
        {
            var pinned = new List<GCHandle>();
            IntPtr Pin(byte[] bytes)
            {
                pinned.Add(GCHandle.Alloc(bytes, GCHandleType.Pinned));
                return pinned.Last().AddrOfPinnedObject();
            }

            try
            {
                var all = files.Select(file => new Native.File
                {
                    Name = Pin(Native.Utf8(file.Key)),
                    Bytes = Pin(file.Value ?? throw new ArgumentNullException(nameof(files), $"{file.Key} is null")),
                    Length = (nuint)file.Value.Length,
                }).ToArray();
                Native.Check(Native.wfc_model_load(Native.Utf8(name), all, (nuint)all.Length, Native.Json(options), out var model));
                return new Model(model);
            }
            finally
            {
                pinned.ForEach(pin => pin.Free());
            }
        }

        /// <summary>Makes the map that wfc generate makes.</summary>
        public Level Generate(Size size, Options options = null)
        {
            Native.Check(Native.wfc_generate(handle, Native.Json(Options.Sized(options, size)), out var level));
            return new Level(level, Layers);
        }

        /// <summary>Prepares the same map, to be made a slice of a frame at a time.</summary>
        public Solve Start(Size size, Options options = null)
        {
            Native.Check(Native.wfc_solve_new(handle, Native.Json(Options.Sized(options, size)), out var solve));
            return new Solve(solve, Layers);
        }

        /// <summary>Makes the world that wfc world shows.</summary>
        public World World(Options options = null)
        {
            Native.Check(Native.wfc_world_new(handle, Native.Json(options), out var world));
            return new World(world, Layers);
        }

        /// <summary>Frees the rules.</summary>
        public void Dispose() => handle.Dispose();

        private Tile[] ReadTiles(int layer)
        {
            Native.Check(Native.wfc_model_tile_count(handle, (nuint)layer, out var count));
            var tiles = new Tile[(int)count];
            for (var index = 0; index < tiles.Length; index++)
            {
                Native.Check(Native.wfc_model_tile(handle, (nuint)layer, (nuint)index, out var tile));
                tiles[index] = new Tile(index, tile);
            }
            return tiles;
        }
    }
}
