using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace Rigsmith.Core
{
    /// <summary>Parts of messages.</summary>
    static class Wording
    {
        const int MaxListed = 6;

        /// <summary>A message of the library's, without the name of the C function that ends it.</summary>
        public static string Of(string message) =>
            Regex.Replace(message, @"\s*\(rigsmith_\w+\)$", "").TrimEnd('.') + ".";

        /// <summary>The first few names in quotes, and how many more there are.</summary>
        public static string Some(IEnumerable<string> names)
        {
            var all = names.ToList();
            if (all.Count == 0) return "none";
            string listed = string.Join(", ", all.Take(MaxListed).Select(name => $"\"{name}\""));
            return all.Count > MaxListed ? $"{listed} and {all.Count - MaxListed} more" : listed;
        }
    }
}
