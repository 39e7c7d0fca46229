// The C# side of `cargo xtask bench --suite bindings`, which says what the arguments and output are.

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using WfcKit;

CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
var (path, subset, wrap) = (args[0], args[1], bool.Parse(args[2]));
var side = int.Parse(args[3], CultureInfo.InvariantCulture);
var maps = int.Parse(args[4], CultureInfo.InvariantCulture);

var files = new Dictionary<string, byte[]> { [path] = File.ReadAllBytes(path) };
using var model = Model.Load(path, files, new Options { ["subset"] = subset == "" ? null : subset });
Level Generate(int seed)
{
    using var level = model.Generate(new Size(side, side), new Options { ["seed"] = seed, ["wrap"] = wrap });
    return level;
}

var last = Generate(0);
var clock = Stopwatch.StartNew();
for (var seed = 1; seed <= maps; seed++)
{
    last = Generate(seed);
}
var ms = clock.Elapsed.TotalMilliseconds / maps;
Console.WriteLine($"[{ms}, {last.Cells().ToArray().Sum()}]");
