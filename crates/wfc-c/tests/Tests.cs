// Uses the C# wrapper as a game would, in a folder that `expected` has filled.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;
using WfcKit;

internal static class Tests
{
    private static readonly Size MapSize = new Size(40, 24);

    private static Options MapOptions => new Options { ["seed"] = 7 }.Pin(20, 12, "cottage");

    private static void Main()
    {
        var files = Directory.GetFiles("coast").Append("coast.toml").Append("lagoon.png").ToDictionary(name => name, File.ReadAllBytes);
        using var model = Model.Load("coast.toml", files);
        MapsAndRepairsAreTheCommands(model);
        SteppingGivesTheSameMap(model);
        ChunksComeFromAnyThread(model);
        ALevelOutlivesItsModel(files);
        TilesSayHowToDrawThem(model);
        OptionsAreTheSameInEveryCulture();
        MistakesAreExceptions(model);
        Console.WriteLine("The C# program makes the command's maps.");
    }

    private static void MapsAndRepairsAreTheCommands(Model model)
    {
        using var level = model.Generate(MapSize, MapOptions);
        Check(level.Seed == 7 && level[20, 12].Name.StartsWith("cottage", StringComparison.Ordinal));
        CheckCells(level, "map.csv");
        Check(level.Export("map.png")["map.png"].SequenceEqual(File.ReadAllBytes("map.png")));
        Check(level.Export("map.tmx").Count == 2);

        using var rolled = level.Repair(new Options { ["region"] = new[] { 4, 4, 12, 8 }, ["seed"] = 2 });
        CheckCells(rolled, "rolled.csv");

        var edited = level.Cells().ToArray();
        edited[level.Size.IndexOf(3, 3)] = model.Tiles.First(tile => tile.Name == "boat").Index;
        using var mended = level.Repair(new Options { ["keep"] = new[] { new[] { 3, 3, 1, 1 } }, ["seed"] = 1 }, edited);
        Check(mended[3, 3].Name == "boat");
    }

    private static void SteppingGivesTheSameMap(Model model)
    {
        using var solve = model.Start(MapSize, MapOptions);
        var cells = new int[solve.Size.Volume];
        Check(!solve.Advance(10) && solve.Progress < 0.5);
        solve.CopyCells(cells);
        Check(cells.Contains(Level.Open));
        while (!solve.Advance(50))
        {
        }
        solve.CopyCells(cells);
        using var level = solve.ToLevel();
        Check(solve.Progress == 1 && level.Cells().SequenceEqual(cells));
        CheckCells(level, "map.csv");
    }

    private static void ChunksComeFromAnyThread(Model model)
    {
        using var world = model.World(new Options { ["seed"] = 7 });
        Parallel.For(0, 8, _ =>
        {
            using var chunk = world.Chunk(-2, 1);
            CheckCells(chunk, "chunk.csv");
        });
        using var window = world.Window(world.ChunkSize, -64, 32);
        CheckCells(window, "chunk.csv");
    }

    private static void ALevelOutlivesItsModel(Dictionary<string, byte[]> files)
    {
        var model = Model.Load("lagoon.png", files, new Options { ["pattern_size"] = 2 });
        using var level = model.Generate(new Size(20, 16), new Options { ["seed"] = 3, ["wrap"] = true });
        model.Dispose();
        Check(level.Export("lagoon.json")["lagoon.json"].SequenceEqual(File.ReadAllBytes("lagoon.json")));
        Throws<ObjectDisposedException>(() => model.Generate(MapSize));
    }

    private static void TilesSayHowToDrawThem(Model model)
    {
        var bend = model.Tiles.Single(tile => tile.Name == "bend 3");
        Check(bend.Base == "bend" && bend.Turns == 3 && !bend.Mirrored);
    }

    private static void OptionsAreTheSameInEveryCulture()
    {
        var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        commas.NumberFormat.NumberDecimalSeparator = ",";
        CultureInfo.CurrentCulture = commas;
        const string name = "château \"ü\\";
        using var model = Model.FromToml($"[[tile]]\nname = '{name}'\nedges = 'a'\n[[tile]]\nname = 'b'\nedges = 'a'\n");
        var weight = new Options { ["kind"] = "weight", ["tiles"] = new[] { "b" }, ["factor"] = 1.5 };
        using var level = model.Generate(new Size(2, 2), new Options { ["seed"] = ulong.MaxValue }.Pin(1, 1, name).Constrain(weight));
        Check(level[1, 1].Name == name && level.Seed == ulong.MaxValue);
    }

    private static void MistakesAreExceptions(Model model)
    {
        Check(Throws<WfcException>(() => Model.FromToml("[[tile")).Status == Status.Syntax);
        Check(Throws<WfcException>(() => model.Generate(new Size(-1, 4))).Status == Status.Invalid);
        var unknown = Throws<WfcException>(() => model.Generate(MapSize, new Options().Pin(0, 0, "cotage")));
        Check(unknown.Status == Status.UnknownName && unknown.Message.Contains("cottage"));
        var boats = new Options { ["kind"] = "count", ["tiles"] = new[] { "boat" }, ["min"] = 3 };
        var impossible = new Options().Pin(0, 0, "oak").Constrain(boats);
        Check(Throws<WfcException>(() => model.Generate(new Size(2, 2), impossible)).Status == Status.Impossible);

        using var solve = model.Start(MapSize);
        Check(Throws<WfcException>(() => solve.CopyCells(null)).Status == Status.Invalid);
        using var level = model.Generate(MapSize);
        Throws<ArgumentOutOfRangeException>(() => _ = level[40, 0]);
    }

    private static void CheckCells(Level level, string csv, [CallerLineNumber] int line = 0)
    {
        string Row(int y) => string.Join(",", Enumerable.Range(0, level.Size.Width).Select(x => level[x, y].Name));
        Check(Enumerable.Range(0, level.Size.Height).Select(Row).SequenceEqual(File.ReadAllLines(csv)), line);
    }

    private static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"line {line} threw nothing");
    }

    private static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds)
        {
            throw new InvalidOperationException($"the check on line {line} failed");
        }
    }
}
