namespace Rigsmith
{
    /// <summary>Whose animation a rig works on.</summary>
    public enum AnimationSource
    {
        /// <summary>Whatever an Animator, a Timeline or a script leaves in the bones and the blend shapes.</summary>
        Animator,
        /// <summary>The rig's own actions and clips.</summary>
        Rig,
    }
}
