// Reads a function's arguments and writes its result. The usings are inside its own namespace, so
// that no type of the author's can stand in for the library's.
namespace grader_driver
{
    using System;
    using System.Collections;
    using System.Globalization;
    using System.IO;
    using System.Text;
    using Microsoft.Win32.SafeHandles;

    sealed class Driver
    {
        readonly byte[] input;
        int position;
        readonly StringBuilder json = new StringBuilder();

        public Driver()
        {
            var bytes = new MemoryStream();
            Console.OpenStandardInput().CopyTo(bytes);
            input = bytes.ToArray();
        }

        /// <summary>The next argument.</summary>
        public T Read<T>() => (T)(typeof(T).IsArray ? ReadArray(typeof(T)) : ReadScalar(typeof(T)));

        /// <summary>Hands the result over, and ends the program even if it left threads running.</summary>
        public void Finish(object result)
        {
            Write(result);
            using (var file = new FileStream(new SafeFileHandle((IntPtr)3, false), FileAccess.Write))
                file.Write(Encoding.UTF8.GetBytes(json.Append('\n').ToString()));
            Environment.Exit(0);
        }

        string NextText(int bytes)
        {
            position += bytes;
            return Encoding.UTF8.GetString(input, position - bytes, bytes);
        }

        string NextWord()
        {
            string word = NextText(Array.IndexOf(input, (byte)' ', position) - position);
            position++;
            return word;
        }

        object ReadScalar(Type type)
        {
            string word = NextWord();
            if (type == typeof(string)) return NextText(int.Parse(word));
            if (type == typeof(bool)) return word == "1";
            return Convert.ChangeType(word, type, CultureInfo.InvariantCulture);
        }

        Array ReadArray(Type type)
        {
            // The first row at each level gives that level's size.
            var sizes = new int[type.GetArrayRank()];
            int start = position;
            for (int level = 0; level < sizes.Length; level++)
            {
                sizes[level] = int.Parse(NextWord());
                if (sizes[level] == 0) break;
            }
            position = start;
            Array array = Array.CreateInstance(type.GetElementType(), sizes);
            Fill(array, type.GetElementType(), new int[sizes.Length], 0);
            return array;
        }

        void Fill(Array array, Type item, int[] index, int level)
        {
            int count = int.Parse(NextWord());
            for (index[level] = 0; index[level] < count; index[level]++)
            {
                if (level + 1 < index.Length) Fill(array, item, index, level + 1);
                else array.SetValue(ReadScalar(item), index);
            }
        }

        void Write(object value)
        {
            if (value == null) json.Append("null");
            else if (value is bool truth) json.Append(truth ? "true" : "false");
            else if (value is string || value is char) WriteText(value.ToString());
            else if (value is Array array) WriteRows(array, new int[array.Rank], 0);
            else if (value is IEnumerable items) WriteItems(items);
            else if (value is IFormattable number) json.Append(number.ToString(null, CultureInfo.InvariantCulture));
            else WriteText(value.ToString());
        }

        void WriteItems(IEnumerable items)
        {
            var list = new ArrayList();
            foreach (object item in items) list.Add(item);
            Write(list.ToArray());
        }

        void WriteRows(Array array, int[] index, int level)
        {
            json.Append('[');
            for (index[level] = 0; index[level] < array.GetLength(level); index[level]++)
            {
                if (index[level] > 0) json.Append(',');
                if (level + 1 < index.Length) WriteRows(array, index, level + 1);
                else Write(array.GetValue(index));
            }
            json.Append(']');
        }

        void WriteText(string text)
        {
            json.Append('"');
            foreach (char c in text)
            {
                if (c < ' ' || c == '"' || c == '\\') json.Append("\\u").Append(((int)c).ToString("x4"));
                else json.Append(c);
            }
            json.Append('"');
        }
    }
}
