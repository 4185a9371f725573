package wordsearch

// offensive is model-written. A stem keeps out every word that contains it, so
// longer forms are left off. Seeds depend on these lists, so changing one needs
// a new engine version.
var offensive = map[Language]string{
	"en": `anal anus arse ass bastard bitch bollock boner boob butt chink clit cock coon crap
		cum cunt damn dick dildo dyke fag fart fuck fuk gook homo jizz kike kkk milf nazi negro
		nigga nigger orgasm orgy paki penis piss poop porn prick pube pussy rape rapist retard
		scrotum semen sex shag shit slut sperm spic tit tranny turd twat vagina wank whore wop wtf`,
	"es": `boludo cabrón caca cagar capullo carajo chinga chocho cojón coño culero culo follar
		idiota imbécil joder joto mamada mamón marica mear mierda ojete pedo pendeja pendejo pene
		picha pinche polla puta puto sudaca teta verga zorra`,
	"tr": `amcık amına amk aptal bok dalyarak gavat gerzek göt ibne kahpe kaltak kancık orospu
		pezevenk piç puşt salak seks sıç sik sürtük taşak taşşak yarak yarrak yavşak`,
}
