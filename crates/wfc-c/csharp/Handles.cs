using System;
using System.Runtime.InteropServices;

namespace WfcKit
{
    /// <summary>Frees its object once, and not while a call on another thread still uses it.</summary>
    internal abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected abstract void Free();

        protected override bool ReleaseHandle()
        {
            Free();
            return true;
        }
    }

    internal sealed class ModelHandle : Handle
    {
        protected override void Free() => Native.wfc_model_free(handle);
    }

    internal sealed class LevelHandle : Handle
    {
        protected override void Free() => Native.wfc_level_free(handle);
    }

    internal sealed class ExportHandle : Handle
    {
        protected override void Free() => Native.wfc_export_free(handle);
    }

    internal sealed class SolveHandle : Handle
    {
        protected override void Free() => Native.wfc_solve_free(handle);
    }

    internal sealed class WorldHandle : Handle
    {
        protected override void Free() => Native.wfc_world_free(handle);
    }
}
