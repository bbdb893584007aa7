// Reads a function's arguments and writes its result. The usings are inside its own namespace, so
// that no type of the author's can stand in for the library's.
namespace grader_driver
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Globalization;
    using System.IO;
    using System.Reflection;
    using System.Runtime.CompilerServices;
    using System.Text;
    using Microsoft.Win32.SafeHandles;

    sealed class Driver
    {
        const int MostNodes = 2_000_000;

        readonly List<object> treeNodes = new List<object>();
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
        public T Read<T>() => (T)Read(typeof(T));

        // The generated call has these three names in every language.
        public int count() => int.Parse(NextWord());
        public void raw(string text) => json.Append(text);
        public void write(object value) => Write(value);

        /// <summary>Hands the result over, and ends the program even if it left threads running.</summary>
        public void Finish()
        {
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

        static bool IsNode(Type type) => type.Name == "ListNode" || type.Name == "TreeNode";

        static FieldInfo[] LinksOf(Type type) => type.Name == "ListNode"
            ? new[] { type.GetField("next") }
            : new[] { type.GetField("left"), type.GetField("right") };

        object Read(Type type)
        {
            if (type.IsArray) return type.GetArrayRank() > 1 ? ReadArray(type) : ReadRow(type.GetElementType());
            if (!type.IsGenericType) return IsNode(type) ? ReadNodes(type) : ReadScalar(type);
            Type item = type.GetGenericArguments()[0];
            return Activator.CreateInstance(typeof(List<>).MakeGenericType(item), new object[] { ReadRow(item) });
        }

        Array ReadRow(Type item)
        {
            Array row = Array.CreateInstance(item, count());
            for (int i = 0; i < row.Length; i++) row.SetValue(Read(item), i);
            return row;
        }

        object ReadNodes(Type type)
        {
            FieldInfo value = type.GetField("val");
            FieldInfo[] links = LinksOf(type);
            int size = count();
            if (size < 0)
            {
                int wanted = count();
                return treeNodes.Find(node => value.GetValue(node).Equals(wanted));
            }
            var nodes = new object[size + 1];
            for (int i = 0; i < size; i++) nodes[i] = RuntimeHelpers.GetUninitializedObject(type);
            for (int i = 0; i < size; i++)
            {
                value.SetValue(nodes[i], count());
                foreach (FieldInfo link in links)
                {
                    int next = links.Length == 1 ? i + 1 : count();
                    link.SetValue(nodes[i], next == 0 ? null : nodes[next]);
                }
                if (links.Length == 2) treeNodes.Add(nodes[i]);
            }
            return nodes[0];
        }

        // Level by level, without the nulls at the end.
        static List<object> ValuesFrom(object first)
        {
            FieldInfo value = first.GetType().GetField("val");
            FieldInfo[] links = LinksOf(first.GetType());
            var items = new List<object> { first };
            int end = 0;
            for (int i = 0, seen = 0; i < items.Count && seen < MostNodes; i++)
            {
                object node = items[i];
                if (node == null) continue;
                foreach (FieldInfo link in links) items.Add(link.GetValue(node));
                items[i] = value.GetValue(node);
                end = i + 1;
                seen++;
            }
            return items.GetRange(0, end);
        }

        object ReadScalar(Type type)
        {
            string word = NextWord();
            if (type == typeof(string)) return NextText(int.Parse(word));
            if (type == typeof(char)) return NextText(int.Parse(word))[0];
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
            int size = count();
            for (index[level] = 0; index[level] < size; index[level]++)
            {
                if (level + 1 < index.Length) Fill(array, item, index, level + 1);
                else array.SetValue(Read(item), index);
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
            else if (IsNode(value.GetType())) WriteItems(ValuesFrom(value));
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
