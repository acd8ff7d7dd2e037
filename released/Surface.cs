// Prints a line for each public type and member of the C# binding that it is compiled with.

using System;
using System.Linq;
using System.Reflection;

// With UNITY_5_3_OR_NEWER defined, the binding converts to and from these.
namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
    }
}

static class Surface
{
    const BindingFlags Members = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;

    static void Main()
    {
        var types = typeof(Surface).Assembly.GetExportedTypes().Where(type => type.Namespace == "Rigsmith");
        foreach (var type in types.OrderBy(type => type.FullName, StringComparer.Ordinal))
        {
            var members = type.GetMembers(Members).Where(member => member.DeclaringType.Assembly == type.Assembly);
            var facts = members.Select(Describe).Where(fact => fact != null).ToList();
            for (var parent = type.BaseType; parent != null; parent = parent.BaseType) facts.Add($"is {parent}");
            if (!type.IsEnum) facts.AddRange(type.GetInterfaces().Select(contract => $"is {contract}"));
            foreach (var fact in facts.OrderBy(fact => fact, StringComparer.Ordinal))
                Console.WriteLine($"{type}: {fact}".Replace("Rigsmith.", "").Replace("System.", ""));
        }
    }

    /// <summary>Null for a property or an event, whose accessors are listed as methods.</summary>
    static string Describe(MemberInfo member)
    {
        if (member is FieldInfo field)
        {
            if (field.IsLiteral) return $"const {field.Name} = {Constant(field.GetRawConstantValue())}";
            return $"{(field.IsStatic ? "static " : "")}{(field.IsInitOnly ? "readonly " : "")}{field.FieldType} {field.Name}";
        }
        if (member is MethodBase method)
        {
            var name = method is MethodInfo info ? $"{info.ReturnType} {info.Name}" : "new";
            var parameters = string.Join(", ", method.GetParameters().Select(Describe));
            return $"{(method.IsStatic ? "static " : "")}{name}({parameters})";
        }
        return null;
    }

    /// <summary>A caller can name a parameter, so its name is part of the surface.</summary>
    static string Describe(ParameterInfo parameter)
    {
        var text = $"{parameter.ParameterType} {parameter.Name}";
        if (parameter.IsOut) return $"out {text}";
        if (parameter.IsDefined(typeof(ParamArrayAttribute))) return $"params {text}";
        return parameter.IsOptional ? $"{text} = {Constant(parameter.RawDefaultValue)}" : text;
    }

    static string Constant(object value) => FormattableString.Invariant($"{value ?? "default"}");
}
