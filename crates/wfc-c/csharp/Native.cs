using System;
using System.Runtime.InteropServices;
using System.Text;

namespace WfcKit
{
    /// <summary>The functions and structs of wfc.h.</summary>
    internal static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "wfc_c";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)] internal static extern IntPtr wfc_last_error();

        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_model_load(byte[] name, File[] files, nuint count, byte[] options, out ModelHandle model);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_model_warnings(ModelHandle model, out IntPtr text);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_model_layer_count(ModelHandle model, out nuint count);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_model_tile_count(ModelHandle model, nuint layer, out nuint count);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_model_tile(ModelHandle model, nuint layer, nuint index, out Tile tile);
        [DllImport(Library, CallingConvention = C)] internal static extern void wfc_model_free(IntPtr model);

        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_generate(ModelHandle model, byte[] options, out LevelHandle level);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_level_info(LevelHandle level, out Info info);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_level_cells(LevelHandle level, nuint layer, [Out] int[] cells, nuint capacity);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_level_repair(LevelHandle level, int[] edited, nuint count, byte[] options, out LevelHandle repaired);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_level_export(LevelHandle level, byte[] name, out ExportHandle exported);
        [DllImport(Library, CallingConvention = C)] internal static extern void wfc_level_free(IntPtr level);

        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_export_count(ExportHandle exported, out nuint count);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_export_file(ExportHandle exported, nuint index, out File file);
        [DllImport(Library, CallingConvention = C)] internal static extern void wfc_export_free(IntPtr exported);

        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_solve_new(ModelHandle model, byte[] options, out SolveHandle solve);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_solve_size(SolveHandle solve, out Size size);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_solve_advance(SolveHandle solve, nuint steps, out Progress progress);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_solve_cells(SolveHandle solve, [Out] int[] cells, nuint capacity);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_solve_level(SolveHandle solve, out LevelHandle level);
        [DllImport(Library, CallingConvention = C)] internal static extern void wfc_solve_free(IntPtr solve);

        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_world_new(ModelHandle model, byte[] options, out WorldHandle world);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_world_info(WorldHandle world, out Info info);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_world_chunk(WorldHandle world, long x, long y, long z, out LevelHandle level);
        [DllImport(Library, CallingConvention = C)] internal static extern Status wfc_world_window(WorldHandle world, long x, long y, long z, Size size, out LevelHandle level);
        [DllImport(Library, CallingConvention = C)] internal static extern void wfc_world_free(IntPtr world);

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new WfcException(status, Text(wfc_last_error()));
            }
        }

        internal static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        internal static byte[] Json(Options options) => options == null ? null : Utf8(options.ToString());

        internal static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text);

        // A C bool is one byte, and a marshalled one is four.
        [StructLayout(LayoutKind.Sequential)] internal struct Tile { public IntPtr Name, Base; public byte Turns, Mirrored; }
        [StructLayout(LayoutKind.Sequential)] internal struct Progress { public double Decided; public byte Done; }
        [StructLayout(LayoutKind.Sequential)] internal struct File { public IntPtr Name, Bytes; public nuint Length; }
        [StructLayout(LayoutKind.Sequential)] internal struct Info { public ulong Seed; public Size Size; }
    }
}
