use broadside_course::{Filled, Grade, Gradebook, Id, Person};

const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (11),Bot (12),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,100.00,(read only)
\"Lovelace, Ada\",101,s1,ada@example.org,A,9.50,,95.00
\"Émery, \"\"Bo\"\"\",102,s2,bo@example.org,\"A\nand B\",,\"\",
";

const MOODLE: &str = "\
Identifiant;\"Nom complet\";Groupe;Note;\"Note maximale\";Commentaires
\"Participant 7\";\"Zoé O'Hara\";Rouge;;20,00;\"a;b\"
\"Participant 8\";\"Bo Li\";Rouge;;20,00;
\"Participant 9\";\"Cy Ng\";Bleu;;20,00;
";

fn canvas(name: &str, id: &str) -> Person {
    Person::new(name, Id::Site("Canvas", id.into()))
}

fn ada(id: &str) -> Person {
    canvas("lovelaceada", id)
}

fn moodle(name: &str, id: &str) -> Person {
    Person::new(name, Id::Site("Moodle", id.into()))
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let units = [0xfeff].into_iter().chain(text.encode_utf16());
    units.flat_map(bytes).collect()
}

fn give(book: &Gradebook, marks: &[(&Person, f64)]) -> Filled {
    let grades = marks.iter().map(|&(person, points)| Grade {
        person,
        points: Some(points),
        summary: "",
    });
    book.fill(&Vec::from_iter(grades))
}

fn fill(text: &str, column: &str, person: Person) -> (String, String) {
    let book = Gradebook::parse(text.as_bytes(), Some(column)).unwrap();
    let filled = give(&book, &[(&person, 12.5)]);
    let warnings = filled.warnings.join("\n");
    (String::from_utf8(filled.bytes).unwrap(), warnings)
}

#[test]
fn every_other_byte_stays_in_every_encoding_and_line_ending() {
    let marked = CANVAS
        .replace("9.50,,", "9.50,87.5,")
        .replace(",,\"\",", ",,\"0\",");
    let saved_as: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.into(),
        |text| text.trim_end().into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}sep=,\r\n{}\r\n", text.replace('\n', "\r\n")).into(),
        |text| text.chars().map(|it| it as u8).collect(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for save in saved_as {
        let book = Gradebook::parse(&save(CANVAS), Some("bot")).unwrap();
        let filled = give(
            &book,
            &[(&ada("101"), 87.5), (&canvas("émerybo", "102"), 0.0)],
        );
        assert_eq!((filled.bytes, filled.warnings), (save(&marked), vec![]));
        assert_eq!(book.maximum(), Some(100.0));
    }
}

#[test]
fn the_files_own_decimal_mark_is_used() {
    let (filled, _) = fill(MOODLE, "Note", moodle("Zoe\u{301} OHara", "7"));
    assert_eq!(filled, MOODLE.replacen(";;", ";12,5;", 1));
    let commas = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Al,,\"20,00\"\n";
    let (filled, _) = fill(commas, "Grade", moodle("Al", "1"));
    assert_eq!(filled, commas.replace(",,", ",\"12,5\","));
}

#[test]
fn a_groups_number_is_never_a_participants() {
    let (filled, warnings) = fill(MOODLE, "Note", moodle("Vert", "9"));
    assert_eq!(filled, MOODLE);
    assert!(warnings.contains("Vert (9) is not in the gradebook"));
    let (team, _) = fill(MOODLE, "Note", moodle("Rouge", "9"));
    assert_eq!(team, MOODLE.replace("Rouge;;", "Rouge;12,5;"));
    for name in ["Participant", "Les Bleus-Cy Ng"] {
        let (filled, _) = fill(MOODLE, "Note", moodle(name, "9"));
        assert_eq!(filled, MOODLE.replace("Bleu;;", "Bleu;12,5;"));
    }
}

#[test]
fn those_on_one_side_only_are_reported() {
    let anonymous = Person::new("anon", Id::Anonymous("101".into()));
    let (filled, warnings) = fill(CANVAS, "Bot", anonymous);
    assert_eq!(filled, CANVAS);
    assert!(warnings.contains("anon (101) is not in the gradebook"));
    assert!(warnings.contains("Lovelace, Ada (101) is in the gradebook, with no submission"));
}

#[test]
fn other_exports_match_by_account_or_name() {
    for person in [
        Person::new("A. L.", Id::School("s1".into())),
        Person::new("ada", Id::None),
        Person::new("ada_lovelace", Id::None),
    ] {
        let (filled, _) = fill(CANVAS, "Bot", person);
        assert_eq!(filled, CANVAS.replace("9.50,,", "9.50,12.5,"));
    }
}

#[test]
fn a_short_row_is_lengthened() {
    let (filled, _) = fill("Student,ID,Section,Bot (1)\nAl,5\n", "Bot", ada("5"));
    assert!(filled.ends_with("\nAl,5,,12.5\n"));
}

#[test]
fn what_cannot_be_filled_in_is_refused_with_the_reason() {
    let no_names = "no column `Nom complet` for marks";
    for (text, column, reason) in [
        (CANVAS, None, "--column: `Essay` or `Bot`"),
        (CANVAS, Some("ID"), "no column `ID` for marks"),
        (MOODLE, Some("Nom complet"), no_names),
        ("a,b\n1,2\n", None, "neither a Canvas"),
        ("Student,ID,Bot (1)\n\"Al,5,\n", None, "never closed"),
        ("I\0D\0", None, "save it as UTF-8"),
        ("PK\x03\x04", None, "save it as CSV"),
    ] {
        let refusal = Gradebook::parse(text.as_bytes(), column).err().unwrap();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn among_individuals_the_number_is_enough() {
    let book = Gradebook::parse(MOODLE.as_bytes(), Some("Note")).unwrap();
    let filled = give(
        &book,
        &[(&moodle("Bo Li", "8"), 1.0), (&moodle("吴", "9"), 2.0)],
    );
    assert_eq!(filled.marks, 2);
}

#[test]
fn a_number_under_another_name_is_pointed_out_and_an_excuse_stands() {
    let (_, warnings) = fill(CANVAS, "Bot", canvas("team", "101"));
    assert!(warnings.contains("team (101) went to Lovelace, Ada (101)"));
    let excused = CANVAS.replace("9.50,,", "9.50,EX,");
    let (filled, warnings) = fill(&excused, "Bot", ada("101"));
    assert!(filled == excused && warnings.contains("as it says `EX`"));
}

#[test]
fn a_maximum_may_have_a_mark_for_thousands() {
    for (maximum, mark) in [
        ("1,000", "12.5"),
        ("1,000.00", "12.5"),
        ("1.00E+03", "12.5"),
        ("１０００", "12.5"),
        ("1.000,00", "\"12,5\""),
        ("1\u{a0}000,00", "\"12,5\""),
    ] {
        let text = format!("Student,ID,Bot (1)\nPoints Possible,,\"{maximum}\"\nAda,5,\n");
        let book = Gradebook::parse(text.as_bytes(), None).unwrap();
        assert_eq!(book.maximum(), Some(1000.0), "{maximum}");
        let (filled, _) = fill(&text, "Bot", ada("5"));
        assert!(filled.ends_with(&format!(",{mark}\n")));
    }
}

/// Fills in a worksheet of `names` that was saved in a code page. Gives the warnings.
fn fill_in_code_page(code_page: &str, names: &str, is_read: bool) -> String {
    let encoding = encoding_rs::Encoding::for_label(code_page.as_bytes()).unwrap();
    let people = names.split(", ").zip(1..);
    let people = Vec::from_iter(people.map(|(name, id)| moodle(name, &id.to_string())));
    let saved = |mark: &str| {
        let row = |(name, id)| format!("Participant {id};{name};{mark}\r\n");
        let rows = String::from_iter(names.split(", ").zip(1..).map(row));
        let text = format!("Identifier;Full name;Grade\r\n{rows}");
        encoding.encode(&text).0.into_owned()
    };
    let marks = Vec::from_iter(people.iter().map(|person| (person, 7.0)));
    let filled = give(&Gradebook::parse(&saved(""), None).unwrap(), &marks);
    let mark = if is_read { "7" } else { "" };
    assert_eq!(filled.bytes, saved(mark), "{names}");
    filled.warnings.join("\n")
}

#[test]
fn names_are_read_in_the_code_pages_of_spreadsheets() {
    for (code_page, names) in [
        ("cp1252", "Zoé Lefèvre, Søren Åberg, José Muñoz"),
        ("cp1250", "Łukasz Wójcik, Paweł Woźniak, Michał Zieliński"),
        ("cp1251", "Иван Петров"),
        ("cp1253", "Μαρία Νικολάου, Ζωή Δήμου"),
        ("cp1254", "Ayşe Yılmaz, İbrahim Doğan"),
        ("cp1255", "דוד כהן, שרה לוי"),
        ("cp1256", "محمد علي, فاطمة حسن"),
        ("gbk", "王伟, 李娜, 赵晓明, 黄丽华"),
        ("big5", "陳怡君, 林志豪"),
        ("sjis", "佐藤 太郎, 田中 さくら"),
        ("euc-kr", "김민준, 이서연"),
    ] {
        assert_eq!(fill_in_code_page(code_page, names, true), "");
    }
}

#[test]
fn a_misread_name_gets_no_mark_and_the_encoding_is_named() {
    for (code_page, name) in [("cp1257", "Eglė Šimkutė"), ("cp1251", "Иван")] {
        let warnings = fill_in_code_page(code_page, name, false);
        assert!(warnings.contains("was read as ") && warnings.contains("save it as CSV UTF-8"));
    }
}

/// Gives the file and the warnings, when everyone gets 7.5 points and a summary.
fn fill_all(bytes: &[u8], people: &[Person]) -> (Vec<u8>, String) {
    let grade = |person| Grade {
        person,
        points: Some(7.5),
        summary: "=<é>, \"so\"",
    };
    let book = Gradebook::parse(bytes, None).unwrap();
    assert_eq!(book.maximum(), Some(10.0));
    let filled = book.fill(&Vec::from_iter(people.iter().map(grade)));
    (filled.bytes, filled.warnings.join("\n"))
}

const COMMENT: &str =
    "\"Automatic marking: =&#60;&#233;&#62;, \"\"so\"\" (More in your feedback file.)\"";

#[test]
fn moodles_columns_are_found_by_their_places() {
    let saved = |mark: &str, comment: &str| {
        format!(
            "ID,Name,Matrikel,Status,Gruppe,Bewertung,Beste,Workflow,Änderbar,Abgabe,Text,Bewertet,Kommentar\n\
             Teilnehmer/in1,Al,5,Abgegeben,,{mark},10.00,Offen,Ja,\"Montag, 2. November 2026, 21:05\",,-,{comment}\n\
             Teilnehmer/in2,Bo,6,Abgegeben,,3.00,10.00,Offen,Nein,-,,-,\n\
             Teilnehmer/in3,Cy,7,Abgegeben,,{mark},10.00,Offen,Ja,-,,-,Schön\n"
        )
    };
    let class = [moodle("Al", "1"), moodle("Bo", "2"), moodle("Cy", "3")];
    let (filled, warnings) = fill_all(saved("", "").as_bytes(), &class);
    assert_eq!(str::from_utf8(&filled).unwrap(), saved("7.5", COMMENT));
    assert!(warnings.contains("Bo (Teilnehmer/in2) was left alone, as its mark is locked"));
    assert!(warnings.contains("keeps 1 comment of yours"));
    let earlier = saved(
        "7.5",
        "Automatic marking: old (More in your feedback file.)",
    );
    assert_eq!(fill_all(earlier.as_bytes(), &class).0, filled);
}

#[test]
fn blackboards_rows_go_by_username_in_utf16() {
    let saved = |mark: &str, comment: &str| {
        let text = format!(
            "Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 10 Score] |1\t\
             Bot [v2] [Total Pts: 10 Score] |2\tGrading Notes\tFeedback to Learner\n\
             Li\tAl\tA_Li\t\t{mark}\t\t{comment}\nLi\tAl\ta_li2\t\t\t\t\n"
        );
        utf16(&text, u16::to_le_bytes)
    };
    let al = Person::new("Al Li", Id::Site("Blackboard", "a_li".into()));
    let (filled, warnings) = fill_all(&saved("Needs Grading", ""), &[al]);
    assert_eq!(filled, saved("7.5", COMMENT));
    assert_eq!(
        warnings,
        "Al Li (a_li2) is in the gradebook, with no submission"
    );
}

#[test]
fn brightspaces_rows_go_by_name_and_never_by_the_downloads_number() {
    let saved = |al: &str, bo: &str| {
        format!(
            "OrgDefinedId,Last Name,First Name,Bot Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator\n\
             #2,Li,Al,{al},#\n#001,Ng,Bo,{bo},#\n#3,Ng,Bo,,#\n"
        )
    };
    let on_site = |name, id: &str| Person::new(name, Id::Site("Brightspace", id.into()));
    let class = [on_site("Al Li", "3"), on_site("Bo Ng", "2")];
    let (filled, warnings) = fill_all(saved("", "").as_bytes(), &class);
    assert_eq!(filled, saved("7.5", "").as_bytes());
    assert!(warnings.contains("Bo Ng (2) is not in the gradebook as one row"));
    let listed = [Person::new("Bo Ng", Id::School("1".into()))];
    assert_eq!(
        fill_all(saved("", "").as_bytes(), &listed).0,
        saved("", "7.5").as_bytes()
    );
}
