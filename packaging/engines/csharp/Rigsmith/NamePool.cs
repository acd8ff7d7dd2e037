using System;
using System.Collections.Generic;

namespace Rigsmith
{
    /// <summary>
    /// Makes one string of each name that the runtime gives, so that reading it in every frame makes no garbage. Names
    /// are known by their bytes, since an address can be another name's after a reload.
    /// </summary>
    sealed class NamePool
    {
        struct Name
        {
            public byte[] Bytes;
            public string Decoded;
        }

        readonly List<Name> known = new List<Name>();

        /// <summary>The text points into <c>owner</c>.</summary>
        public string Read(Handle owner, Native.Text text)
        {
            string name = Find(text) ?? Add(text);
            GC.KeepAlive(owner);
            return name;
        }

        string Find(Native.Text text)
        {
            foreach (var name in known)
                if (Spells(name.Bytes, text)) return name.Decoded;
            return null;
        }

        string Add(Native.Text text)
        {
            var name = new Name { Bytes = new byte[text.Length], Decoded = text.ToString() };
            for (int index = 0; index < text.Length; index++) name.Bytes[index] = text[index];
            known.Add(name);
            return name.Decoded;
        }

        static bool Spells(byte[] bytes, Native.Text text)
        {
            if (bytes.Length != text.Length) return false;
            for (int index = 0; index < bytes.Length; index++)
                if (bytes[index] != text[index]) return false;
            return true;
        }
    }
}
