# Each line has two 4x4 matrices, by columns. Says how far apart they put a bone, and fails above `limit_mm`.
BEGIN { matrix = 16 }
NF != 2 * matrix || /nan|inf/ { is_broken = 1 }
{
    for (i = 1; i <= matrix; i++) {
        differing += ($i != $(i + matrix))
    }
    x = $13 - $(13 + matrix)
    y = $14 - $(14 + matrix)
    z = $15 - $(15 + matrix)
    mm = 1000 * sqrt(x * x + y * y + z * z)
    if (mm > worst_mm) worst_mm = mm
}
END {
    if (is_broken || NR == 0) {
        print "the poses are not of the same bones and frames, or are not finite"
        exit 1
    }
    if (differing == 0) print "equal bits"
    else printf "%.1f%% of the numbers differ, and a bone by %.4f mm at most\n", 100 * differing / (NR * matrix), worst_mm
    exit worst_mm > limit_mm
}
