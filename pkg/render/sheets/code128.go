package sheets

// code128Widths has each symbol of Code 128 by its value: the widths of a bar, a
// space, a bar and so on, in modules.
var code128Widths = [...]string{
	"212222", "222122", "222221", "121223", "121322", "131222", "122213", "122312", "132212", "221213", "221312", "231212",
	"112232", "122132", "122231", "113222", "123122", "123221", "223211", "221132", "221231", "213212", "223112", "312131",
	"311222", "321122", "321221", "312212", "322112", "322211", "212123", "212321", "232121", "111323", "131123", "131321",
	"112313", "132113", "132311", "211313", "231113", "231311", "112133", "112331", "132131", "113123", "113321", "133121",
	"313121", "211331", "231131", "213113", "213311", "213131", "311123", "311321", "331121", "312113", "312311", "332111",
	"314111", "221411", "431111", "111224", "111422", "121124", "121421", "141122", "141221", "112214", "112412", "122114",
	"122411", "142112", "142211", "241211", "221114", "413111", "241112", "134111", "111242", "121142", "121241", "114212",
	"124112", "124211", "411212", "421112", "421211", "212141", "214121", "412121", "111143", "111341", "131141", "114113",
	"114311", "411113", "411311", "113141", "114131", "311141", "411131", "211412", "211214", "211232", "23311120",
}

// appendCode128 appends the values of the symbols that spell printable ASCII. The
// digits at its start go in pairs, and the rest one by one.
func appendCode128(symbols, text []byte) []byte {
	const switchToSingles, startInPairs, stop, modulus = 100, 105, 106, 103
	first := len(symbols)
	symbols = append(symbols, startInPairs)
	for ; len(text) >= 2 && text[0]-'0' <= 9 && text[1]-'0' <= 9; text = text[2:] {
		symbols = append(symbols, 10*(text[0]-'0')+text[1]-'0')
	}
	symbols = append(symbols, switchToSingles)
	for _, c := range text {
		symbols = append(symbols, c-' ')
	}
	check := startInPairs
	for place, value := range symbols[first:] {
		check += place * int(value)
	}
	return append(symbols, byte(check%modulus), stop)
}
