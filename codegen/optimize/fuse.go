package optimize

import "github.com/irscope/irscope/codegen/mir"

// FuseMultiplies turns a product and its one sum into an FMA where both allow it. That rounds once
// where the program rounded twice, which is why it needs their permission.
//
//	p = fmul a, b
//	s = fsub c, p          s = fma -a, b, c
func FuseMultiplies(f *mir.Func) {
	contracts := func(v *mir.Value) bool { return v.Op == mir.FMul && v.Flags&mir.Contract != 0 }
	if !f.Any(contracts) {
		return
	}
	uses := f.UseCounts()
	f.Translate(func(b *mir.Builder, v *mir.Value) *mir.Value {
		isSum := v.Op == mir.FAdd || v.Op == mir.FSub
		if !isSum || v.Flags&mir.Contract == 0 {
			return nil
		}
		for i, product := range v.Args {
			hasOneUse := int(product.ID) < len(uses) && uses[product.ID] <= 1
			if !contracts(product) || !hasOneUse || product.Block != b.Block {
				continue
			}
			terms := [2]*mir.Value{v.Args[0], v.Args[1]}
			terms[i] = product.Args[0]
			if v.Op == mir.FSub {
				terms[1] = b.Op(mir.FNeg, terms[1])
			}
			return b.Op(mir.FMA, terms[i], product.Args[1], terms[1-i])
		}
		return nil
	})
	f.Sweep()
}
