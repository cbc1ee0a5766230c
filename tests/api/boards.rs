//! Boards: conversions, serde, symmetries, and writing.

use std::collections::BTreeSet;

use queenside::{
    Diagonal, Error, Flaw, Form, NoBoard, Preset, ReadOptions, Reader, Result, Solution, Square,
    Symmetry, WriteOptions, Writer,
};

/// One of each thing that a preset can hold.
fn restricted() -> Result<Preset> {
    let mut preset: Preset = "_ 4 _ _ _ _ _ _".parse()?;
    preset.block(Square::new(2, 0))?;
    preset.exclude(Diagonal::Falling(3))?;
    Ok(preset)
}

#[test]
fn a_solution_is_parsed_and_converted_only_if_it_is_one() -> Result<()> {
    assert_eq!("[2, 4, 1, 3]".parse::<Solution>()?.rows(), [1, 3, 0, 2]);
    let flaw = |text: &str| match text.parse::<Solution>() {
        Err(Error::NotASolution(flaw)) => flaw,
        other => panic!("{other:?}"),
    };
    assert_eq!(flaw("1 3 _ 2"), Flaw::EmptyColumn(2));
    assert!(matches!(flaw("1 3 2 0"), Flaw::Attack(..)));

    let mut preset = Preset::try_from(vec![Some(1), Some(3), Some(0), Some(2)])?;
    assert_eq!(Solution::try_from(preset.clone())?.to_string(), "1 3 0 2");
    preset.block(Square::new(0, 1))?;
    assert!(Solution::try_from(preset).is_err());
    assert_eq!("1 _ _ _".parse::<Preset>()?.to_rows(), [Some(1), None, None, None]);
    assert!(Preset::try_from(vec![Some(u32::MAX)]).is_err());
    Ok(())
}

#[test]
fn a_preset_prints_all_that_it_holds() -> Result<()> {
    let mut two_in_a_column: Preset = "0 _ _ _".parse()?;
    two_in_a_column.place(Square::new(0, 2))?;
    for preset in ["_ 4 _ 3 _ _ _ _".parse()?, restricted()?, two_in_a_column] {
        assert_eq!(preset.to_string().parse::<Preset>()?, preset);
    }
    Ok(())
}

#[test]
fn serde_round_trips_and_checks() -> Result<()> {
    let boards = ("1 3 0 2".parse::<Solution>()?, "1 _ _ _".parse::<Preset>()?, restricted()?);
    let json = serde_json::to_string(&boards).unwrap();
    assert!(json.starts_with(r#"[[1,3,0,2],{"n":4,"preset":[1,null,null,null]},"#), "{json}");
    assert_eq!(boards, serde_json::from_str(&json).unwrap());
    let config = bincode::config::standard();
    let bytes = bincode::serde::encode_to_vec(&boards, config).unwrap();
    assert_eq!(boards, bincode::serde::decode_from_slice(&bytes, config).unwrap().0);

    assert!(serde_json::from_str::<Solution>("[0,1,2,3]").is_err());
    for members in [r#""n":3"#, r#""n":2,"blocks":[[2,0]]"#, r#""n":2,"blokcs":[[0,0]]"#] {
        let text = format!(r#"{{"preset":[0,null],{members}}}"#);
        assert!(serde_json::from_str::<Preset>(&text).is_err(), "{text}");
    }
    Ok(())
}

#[test]
fn symmetries_keep_classes_and_completions() -> Result<()> {
    let (all, preset) = (Vec::from_iter(queenside::solutions(8)?), restricted()?);
    let classes = BTreeSet::from_iter(all.iter().map(Solution::canonical));
    assert_eq!((classes.len(), classes.iter().map(Solution::class_size).sum()), (12, 92u32));
    assert!(all.iter().any(|solution| solution.completes(&preset)));
    for symmetry in Symmetry::ALL {
        let image = preset.image(symmetry);
        assert_eq!(image.canonical(), preset.canonical());
        assert_eq!(image.image(symmetry.inverse()), preset);
        for next in Symmetry::ALL {
            assert_eq!(image.image(next), preset.image(symmetry.then(next)));
        }
        for solution in &all {
            assert_eq!(solution.image(symmetry).completes(&image), solution.completes(&preset));
        }
    }
    Ok(())
}

#[test]
fn every_notation_is_written_and_read_back() -> Result<()> {
    let preset: Preset = "_ 4 _ 3 _ _ _ _".parse()?;
    for form in [Form::Rows, Form::Grid, Form::Squares, Form::Fen, Form::Csv, Form::Json, Form::Npy]
    {
        let mut writer = Writer::new(Vec::new(), form, WriteOptions::new());
        writer.preset(&preset)?;
        let bytes = writer.finish()?;
        let read = Reader::new(&bytes[..], ReadOptions::new().with_size(8));
        assert_eq!(read.collect::<Result<Vec<_>>>()?, std::slice::from_ref(&preset), "{form:?}");
    }
    let mut picture = Writer::new(Vec::new(), Form::Svg, WriteOptions::new());
    picture.solution(&"2 4 7 3 0 6 1 5".parse()?, Some(&preset))?;
    assert!(matches!(picture.preset(&preset), Err(Error::Unwritable { .. })));
    assert!(String::from_utf8(picture.finish()?).unwrap().contains(">given<"));
    Ok(())
}

#[test]
fn a_writer_goes_on_after_a_refusal_but_reports_a_failed_write() -> Result<()> {
    let mut writer = Writer::new(Vec::new(), Form::Rows, WriteOptions::new());
    let refusal = writer.preset(&restricted()?).unwrap_err().to_string();
    assert_eq!(refusal, "this form cannot hold blocked squares");
    writer.no_board(NoBoard::Error)?;
    assert_eq!(writer.finish()?, b"error\n");

    let mut full = Writer::new(&mut [0u8; 0][..], Form::Rows, WriteOptions::new());
    assert!(matches!(full.preset(&Preset::empty(4)?), Err(Error::Output(_))));
    Ok(())
}
