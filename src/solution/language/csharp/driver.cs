// Calls a C# solution on the judge's boards. The protocol is in solution/driver/wire.rs.
// The arguments are the class and the method. It has no gauge for space.
// Names are given in full, because the solution may have a class of the same name.
#nullable enable

using System;
using System.Reflection;

static class LjDriver {
    const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    static readonly System.IO.Stream Answers = Open(4, System.IO.FileAccess.Write);

    // In a search for a fix: which edits are on, and how often the call may still ask.
    static byte[]? switches;
    static int fuel;

    public static int At(int which) =>
        switches == null ? 0 : --fuel < 0 ? throw new TimeoutException() : switches[4 + which];

    static System.IO.Stream Open(int descriptor, System.IO.FileAccess access) =>
        new System.IO.FileStream(new Microsoft.Win32.SafeHandles.SafeFileHandle((IntPtr)descriptor, false), access);

    static void Send(params string[] fields) {
        for (int i = 0; i < fields.Length; i++) fields[i] = fields[i].Replace('\t', ' ').Replace('\n', '\x1f');
        Answers.Write(System.Text.Encoding.UTF8.GetBytes(string.Join('\t', fields) + "\n"));
        Answers.Flush();
    }

    static void Main(string[] args) {
        Send("hello");
        Type? owner = System.Array.Find(typeof(LjDriver).Assembly.GetTypes(), type => type.FullName?.Replace('+', '.') == args[0]);
        MethodInfo? method = null;
        for (Type? type = owner; type != null; type = type.BaseType) method ??= type.GetMethod(args[1], Any, [typeof(int[][])]);
        if (owner == null || method == null) {
            Send("unfit", "It has to take one int[][].");
        } else if (!method.IsStatic && !owner.IsValueType && owner.GetConstructor(Any & ~BindingFlags.Static, []) == null) {
            Send("unfit", "Its class needs a constructor that takes nothing.");
        } else {
            Send("ready");
            // As on LeetCode, each board gets a new instance.
            Serve(board => method.Invoke(method.IsStatic ? null : Activator.CreateInstance(owner, true), BindingFlags.DoNotWrapExceptions, null, [board], null));
        }
    }

    static void Serve(Func<int[][], object?> solve) {
        System.IO.Stream requests = Open(3, System.IO.FileAccess.Read);
        var header = new byte[9];
        for (int errors = 0; requests.ReadAtLeast(header, 9, false) == 9;) {
            int rows = BitConverter.ToInt32(header, 1), cols = BitConverter.ToInt32(header, 5);
            var cells = new byte[rows * cols];
            requests.ReadExactly(cells);
            if (header[0] == 'w') {
                (switches, fuel) = (cells, BitConverter.ToInt32(cells));
                continue;
            }
            var board = new int[rows][];
            for (int row = 0; row < rows; row++) board[row] = System.Array.ConvertAll(cells[(row * cols)..((row + 1) * cols)], cell => (int)cell);
            try {
                long start = System.Diagnostics.Stopwatch.GetTimestamp();
                object? result = solve(board);
                long nanoseconds = System.Diagnostics.Stopwatch.GetElapsedTime(start).Ticks * 100;
                Send("answer", Encode(board), Encode(result), header[0] == 't' ? nanoseconds.ToString() : "0", "0");
            } catch (Exception error) {
                // Making a stack trace is slow.
                string summary = error.GetType() + ": " + error.Message;
                Send(error is OutOfMemoryException ? "memory" : "error", summary, switches == null && ++errors <= 10 ? summary + "\n" + error.StackTrace : "");
            }
        }
    }

    static string Encode(object? result) {
        if (result == null) return "";
        if (result is not System.Collections.IList rows) return "!a value of type " + result.GetType().Name;
        var text = new System.Text.StringBuilder();
        foreach (object? row in rows) {
            if (row is int[] numbers) {
                foreach (int cell in numbers) _ = cell is 0 or 1 ? text.Append((char)('0' + cell)) : text.Append($"<{cell}>");
            } else if (row is System.Collections.IList cells) {
                foreach (object? cell in cells) text.Append(cell switch { 0 => "0", 1 => "1", false => "f", true => "t", _ => $"<{cell?.ToString()?.Replace('>', ')')}>" });
            } else {
                return "!an array with something other than a row in it";
            }
            text.Append('/');
        }
        return text.Length == 0 ? "!an empty array" : text.ToString();
    }
}
