using System;

namespace WfcKit
{
    /// <summary>How a call went.</summary>
    public enum Status
    {
        /// <summary>It worked.</summary>
        Ok,
        /// <summary>A file that the rules need was not given.</summary>
        Io,
        /// <summary>A file is not well formed.</summary>
        Syntax,
        /// <summary>No tile, tag or option has this name.</summary>
        UnknownName,
        /// <summary>An argument makes no sense, or does not fit the rules.</summary>
        Invalid,
        /// <summary>The input makes sense, but this release cannot do it.</summary>
        Unsupported,
        /// <summary>The input or the output would pass a limit.</summary>
        TooLarge,
        /// <summary>An output has the name of one of the rules' own files.</summary>
        WouldLoseData,
        /// <summary>No map meets the rules and the options.</summary>
        Impossible,
        /// <summary>No map was found, though one may exist.</summary>
        GaveUp,
        /// <summary>A bug in the library.</summary>
        Internal,
    }

    /// <summary>A failure, with the message that the wfc command would print.</summary>
    public sealed class WfcException : Exception
    {
        internal WfcException(Status status, string message) : base(message) => Status = status;

        /// <summary>What sort of failure it is.</summary>
        public Status Status { get; }
    }
}
