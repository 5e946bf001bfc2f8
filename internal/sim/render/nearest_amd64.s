#include "textflag.h"

// AVX2 has no maximum of 64-bit integers, but samples are in the same order when read as floats.
TEXT ·nearestWide(SB), NOSPLIT, $0-40
	MOVQ span_base+0(FP), DI
	MOVQ span_len+8(FP), CX
	MOVQ s+24(FP), AX
	MOVQ step+32(FP), BX

	// Y0 holds the first four values, and Y1 four steps in each lane.
	LEAQ         (AX)(BX*1), DX
	VMOVQ        AX, X0
	VPINSRQ      $1, DX, X0, X0
	LEAQ         (BX)(BX*1), DX
	VMOVQ        DX, X1
	VPBROADCASTQ X1, Y1
	VPADDQ       X1, X0, X2
	VINSERTI128  $1, X2, Y0, Y0
	VPADDQ       Y1, Y1, Y1

	// The last four are worked out apart, and may overlap those of the loop.
	SUBQ         $4, CX
	IMULQ        CX, BX
	VMOVQ        BX, X2
	VPBROADCASTQ X2, Y2
	VPADDQ       Y0, Y2, Y2
	LEAQ         (DI)(CX*8), SI
	VMAXPD       (SI), Y2, Y2

loop:
	VMAXPD  (DI), Y0, Y3
	VMOVUPD Y3, (DI)
	VPADDQ  Y1, Y0, Y0
	ADDQ    $32, DI
	CMPQ    DI, SI
	JB      loop

	VMOVUPD Y2, (SI)
	VZEROUPPER
	RET
