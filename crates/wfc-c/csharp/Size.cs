using System.Runtime.InteropServices;

namespace WfcKit
{
    /// <summary>A number of cells along each axis.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Size
    {
        /// <summary>A flat map has depth 1.</summary>
        public Size(int width, int height, int depth = 1)
        {
            Width = width;
            Height = height;
            Depth = depth;
        }

        /// <summary>Along x, which grows east.</summary>
        public int Width { get; }

        /// <summary>Along y, which grows south.</summary>
        public int Height { get; }

        /// <summary>Along z, which grows up.</summary>
        public int Depth { get; }

        /// <summary>How many cells there are.</summary>
        public int Volume => checked(Width * Height * Depth);

        /// <summary>Where a cell is in an array of cells: x runs fastest, then y, then z.</summary>
        public int IndexOf(int x, int y, int z = 0)
        {
            if ((uint)x >= Width || (uint)y >= Height || (uint)z >= Depth)
            {
                throw new System.ArgumentOutOfRangeException(null, $"{x},{y},{z} is outside {this}");
            }
            return (((z * Height) + y) * Width) + x;
        }

        /// <summary>Such as 64x48x1.</summary>
        public override string ToString() => $"{Width}x{Height}x{Depth}";
    }
}
