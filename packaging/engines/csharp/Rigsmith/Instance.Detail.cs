// Level of detail.

using static Rigsmith.Native;

namespace Rigsmith
{
    /// <summary>How much of its rig a character runs. Later versions may add more.</summary>
    public enum Detail
    {
        Full = DETAIL_FULL,
        /// <summary>No face, eyes, breath or springs.</summary>
        Medium = DETAIL_MEDIUM,
        /// <summary>Nor look, IK, foot placement or closing of fingers. Update solves 15 times a second.</summary>
        Distant = DETAIL_DISTANT,
    }

    public sealed unsafe partial class Instance
    {
        /// <summary>Fades to a level. Setting the level that it has costs nothing.</summary>
        public void SetDetail(Detail detail) => Check(rigsmith_instance_set_detail(this, detail));

        public Detail Detail()
        {
            Detail detail;
            Check(rigsmith_instance_detail(this, &detail));
            return detail;
        }
    }
}
