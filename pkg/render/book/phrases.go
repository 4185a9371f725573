package book

import (
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// phrases are the words that a book adds to its user's. They are model-written.
type phrases struct {
	// answerOn takes a page, and puzzles the number of them in the book.
	answers, answerOn, puzzles string
	name, date                 string
	howTo, contents            string
	// find and solve tell what to do with a list of words, and with one of clues.
	find, solve, arrows, rules, message string
	rights, large                       string
}

var phrasesIn = map[wordsearch.Language]phrases{
	"de": {
		"Lösungen", "Lösung auf Seite %d", "%d Wortsuchrätsel", "Name", "Datum", "So geht es", "Inhalt",
		"Finde jedes Wort im Gitter und kreise es ein.", "Errate jedes Wort, finde es im Gitter und kreise es ein.",
		"Die Pfeile zeigen, in welche Richtungen die Wörter laufen.",
		"Jedes Wort ist genau einmal versteckt, ohne Leerzeichen und Satzzeichen. Wörter können sich kreuzen.",
		"Die übrigen Buchstaben, von oben gelesen, beginnen mit einer Botschaft", "Alle Rechte vorbehalten.", "Großdruck",
	},
	"el": {
		"Λύσεις", "Λύση στη σελίδα %d", "%d κρυπτόλεξα", "Όνομα", "Ημερομηνία", "Οδηγίες", "Περιεχόμενα",
		"Βρες κάθε λέξη στο πλέγμα και κύκλωσέ τη.", "Μάντεψε κάθε λέξη, βρες τη στο πλέγμα και κύκλωσέ τη.",
		"Τα βέλη δείχνουν προς τα πού διαβάζονται οι λέξεις.",
		"Κάθε λέξη κρύβεται μία μόνο φορά, χωρίς κενά και σημεία στίξης. Οι λέξεις μπορεί να διασταυρώνονται.",
		"Τα γράμματα που περισσεύουν, από πάνω προς τα κάτω, αρχίζουν με ένα μήνυμα", "Με επιφύλαξη παντός δικαιώματος.", "Μεγάλα γράμματα",
	},
	"en": {
		"Answers", "Answer on page %d", "%d word searches", "Name", "Date", "How to play", "Contents",
		"Find each word in the grid and circle it.", "Solve each clue, then find its word in the grid and circle it.",
		"The arrows show which ways the words run.",
		"Each word is hidden exactly once, without its spaces and punctuation. Words may cross.",
		"Read the unused letters from the top to find a message", "All rights reserved.", "Large print",
	},
	"es": {
		"Soluciones", "Solución en la página %d", "%d sopas de letras", "Nombre", "Fecha", "Cómo se juega", "Índice",
		"Busca cada palabra en la sopa de letras y rodéala.", "Resuelve cada pista, busca su palabra en la sopa de letras y rodéala.",
		"Las flechas indican en qué sentidos van las palabras.",
		"Cada palabra está escondida una sola vez, sin espacios ni signos. Las palabras pueden cruzarse.",
		"Lee desde arriba las letras que sobran y descubre un mensaje", "Todos los derechos reservados.", "Letra grande",
	},
	"fr": {
		"Solutions", "Solution page %d", "%d grilles de mots mêlés", "Nom", "Date", "Règle du jeu", "Sommaire",
		"Trouvez chaque mot dans la grille et entourez-le.", "Devinez chaque mot, trouvez-le dans la grille et entourez-le.",
		"Les flèches indiquent dans quels sens se lisent les mots.",
		"Chaque mot est caché une seule fois, sans espaces ni ponctuation. Les mots peuvent se croiser.",
		"Lisez les lettres restantes depuis le haut pour trouver un message", "Tous droits réservés.", "Gros caractères",
	},
	"it": {
		"Soluzioni", "Soluzione a pagina %d", "%d crucipuzzle", "Nome", "Data", "Come si gioca", "Indice",
		"Trova ogni parola nello schema e cerchiala.", "Indovina ogni parola, trovala nello schema e cerchiala.",
		"Le frecce indicano in quali direzioni si leggono le parole.",
		"Ogni parola è nascosta una sola volta, senza spazi né punteggiatura. Le parole possono incrociarsi.",
		"Leggi dall'alto le lettere rimaste per trovare un messaggio", "Tutti i diritti riservati.", "Caratteri grandi",
	},
	"nl": {
		"Oplossingen", "Oplossing op pagina %d", "%d woordzoekers", "Naam", "Datum", "Zo speel je", "Inhoud",
		"Zoek elk woord in het rooster en omcirkel het.", "Raad elk woord, zoek het in het rooster en omcirkel het.",
		"De pijlen geven aan in welke richtingen de woorden lopen.",
		"Elk woord is precies één keer verstopt, zonder spaties en leestekens. Woorden kunnen elkaar kruisen.",
		"Lees de overgebleven letters van bovenaf en vind een boodschap", "Alle rechten voorbehouden.", "Grote letters",
	},
	"pl": {
		"Rozwiązania", "Rozwiązanie na stronie %d", "Liczba wykreślanek: %d", "Imię", "Data", "Zasady", "Spis treści",
		"Znajdź każde słowo w diagramie i zakreśl je.", "Odgadnij każde słowo, znajdź je w diagramie i zakreśl.",
		"Strzałki pokazują, w jakich kierunkach biegną słowa.",
		"Każde słowo ukryto dokładnie raz, bez spacji i znaków przestankowych. Słowa mogą się krzyżować.",
		"Czytaj pozostałe litery od góry, aby poznać hasło", "Wszelkie prawa zastrzeżone.", "Duży druk",
	},
	"pt": {
		"Soluções", "Solução na página %d", "%d caça-palavras", "Nome", "Data", "Como jogar", "Índice",
		"Encontre cada palavra no diagrama e circule-a.", "Resolva cada pista, encontre a palavra no diagrama e circule-a.",
		"As setas mostram em que sentidos se leem as palavras.",
		"Cada palavra está escondida uma só vez, sem espaços nem pontuação. As palavras podem cruzar-se.",
		"Leia de cima as letras que sobram para descobrir uma mensagem", "Todos os direitos reservados.", "Letra grande",
	},
	"ru": {
		"Ответы", "Ответ на странице %d", "Головоломок в книге: %d", "Имя", "Дата", "Как играть", "Содержание",
		"Найдите каждое слово в сетке и обведите его.", "Отгадайте каждое слово, найдите его в сетке и обведите.",
		"Стрелки показывают, в каких направлениях читаются слова.",
		"Каждое слово спрятано ровно один раз, без пробелов и знаков препинания. Слова могут пересекаться.",
		"Читайте оставшиеся буквы сверху, чтобы узнать послание", "Все права защищены.", "Крупный шрифт",
	},
	"sv": {
		"Lösningar", "Lösning på sidan %d", "%d ordjakter", "Namn", "Datum", "Så gör du", "Innehåll",
		"Hitta varje ord i rutnätet och ringa in det.", "Lös varje ledtråd, hitta ordet i rutnätet och ringa in det.",
		"Pilarna visar åt vilka håll orden går.",
		"Varje ord är gömt exakt en gång, utan mellanslag och skiljetecken. Orden kan korsa varandra.",
		"Läs de överblivna bokstäverna uppifrån för att hitta ett meddelande", "Alla rättigheter förbehållna.", "Stor stil",
	},
	"tr": {
		"Çözümler", "Çözüm: sayfa %d", "%d kelime avı", "Ad", "Tarih", "Nasıl oynanır", "İçindekiler",
		"Her kelimeyi tabloda bul ve daire içine al.", "Her ipucunu çöz, kelimeyi tabloda bul ve daire içine al.",
		"Oklar kelimelerin hangi yönlerde okunduğunu gösterir.",
		"Her kelime, boşluksuz ve noktalamasız olarak yalnızca bir kez gizlidir. Kelimeler kesişebilir.",
		"Kalan harfleri yukarıdan başlayarak oku ve mesajı bul", "Tüm hakları saklıdır.", "Büyük punto",
	},
	"uk": {
		"Відповіді", "Відповідь на сторінці %d", "Головоломок у книзі: %d", "Ім'я", "Дата", "Як грати", "Зміст",
		"Знайдіть кожне слово в сітці й обведіть його.", "Відгадайте кожне слово, знайдіть його в сітці й обведіть.",
		"Стрілки показують, у яких напрямках читаються слова.",
		"Кожне слово сховано рівно один раз, без пробілів і розділових знаків. Слова можуть перетинатися.",
		"Читайте решту літер згори, щоб дізнатися послання", "Усі права застережено.", "Великий шрифт",
	},
}
