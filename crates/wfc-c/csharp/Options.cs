using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace WfcKit
{
    /// <summary>
    /// The options of a call, by name. A value is a number, a bool, a string, an array or list of
    /// values, or more options. The library checks them.
    /// </summary>
    public sealed class Options : Dictionary<string, object>
    {
        /// <summary>Adds to "pins": that tile, or one of that tag, stands there.</summary>
        public Options Pin(long x, long y, string tile) => Pin(x, y, 0, tile);

        /// <summary>The same, among cubes.</summary>
        public Options Pin(long x, long y, long z, string tile) => Append("pins", new object[] { new[] { x, y, z }, tile });

        /// <summary>Adds to "constraints": about this percentage holds those tiles, in patches about this many cells across.</summary>
        public Options Share(string tiles, double percent, double? clump = null) =>
            Constrain(new Options { ["kind"] = "share", ["tiles"] = new[] { tiles }, ["percent"] = percent, ["clump"] = clump });

        /// <summary>Adds to "constraints".</summary>
        public Options Constrain(Options constraint) => Append("constraints", constraint);

        /// <summary>The options as JSON.</summary>
        public override string ToString() => Json(this);

        /// <summary>A copy of some options, which may be null, with a size.</summary>
        internal static Options Sized(Options options, Size size)
        {
            var sized = new Options();
            foreach (var option in options ?? new Options())
            {
                sized[option.Key] = option.Value;
            }
            sized["size"] = new[] { size.Width, size.Height, size.Depth };
            return sized;
        }

        private Options Append(string key, object item)
        {
            TryGetValue(key, out var earlier);
            var items = earlier as List<object> ?? ((IEnumerable)earlier)?.Cast<object>().ToList() ?? new List<object>();
            items.Add(item);
            this[key] = items;
            return this;
        }

        // Unity has no JSON writer that takes a dictionary.
        private static string Json(object value) => value switch
        {
            null => "null",
            bool flag => flag ? "true" : "false",
            string text => Quoted(text),
            IDictionary map => "{" + string.Join(",", map.Keys.Cast<object>().Select(key => Quoted(key.ToString()) + ":" + Json(map[key]))) + "}",
            IEnumerable list => "[" + string.Join(",", list.Cast<object>().Select(Json)) + "]",
            IConvertible number => number.ToString(CultureInfo.InvariantCulture),
            _ => throw new ArgumentException($"an option cannot be a {value.GetType()}"),
        };

        private static string Quoted(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (var letter in text)
            {
                var isPlain = letter >= ' ' && letter != '"' && letter != '\\';
                _ = isPlain ? quoted.Append(letter) : quoted.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
            }
            return quoted.Append('"').ToString();
        }
    }
}
