//! Text, numbers and times, as spreadsheets write them back.

use chrono::{DateTime, NaiveDate, NaiveDateTime, NaiveTime, SecondsFormat, TimeDelta, Utc};
use itertools::Itertools;

/// Takes off the mark that kept a spreadsheet from changing the text.
pub(super) fn text(cell: &str) -> &str {
    cell.strip_prefix('\'').unwrap_or(cell)
}

/// A whole number: `1234`, `1,234`, `1 234`, `1234.00`, `1.234E+03`, `(12)` for `-12`.
pub(super) fn number(cell: &str) -> Option<i64> {
    let cell = text(cell.trim());
    if let Ok(number) = cell.parse() {
        return Some(number);
    }
    if cell.contains(['e', 'E']) {
        let number: f64 = cell.replace(',', ".").parse().ok()?;
        return (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64);
    }
    let in_parentheses = || cell.strip_prefix('(')?.strip_suffix(')');
    let negated = cell.strip_prefix(['-', '−']).or_else(in_parentheses).or(cell.strip_suffix('-'));
    let is_separator = |c: char| ".,'’".contains(c) || c.is_whitespace();
    let mut groups = negated.unwrap_or(cell).split(is_separator).collect_vec();
    // No count has a fraction, so three digits after a point are a group of thousands.
    groups.pop_if(|last| {
        last.len() != 3 && !last.is_empty() && last.bytes().all(|digit| digit == b'0')
    });
    if groups.get(1..)?.iter().any(|group| group.len() != 3) {
        return None;
    }
    let size = i64::from(groups.concat().parse::<u32>().ok()?);
    Some(if negated.is_some() { -size } else { size })
}

/// What a file's dates have shown of the order of day and month in `01/02/2024`.
#[derive(Clone, Copy, Default)]
pub(super) struct DateOrder {
    day_first: bool,
    month_first: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BadTime {
    Unreadable,
    /// Either number could be the day, and no other date in the file tells.
    Ambiguous,
}

impl DateOrder {
    pub fn learn_from(&mut self, cell: &str) {
        match readings(cell) {
            [Some(_), None] => self.day_first = true,
            [None, Some(_)] => self.month_first = true,
            _ => {}
        }
    }

    /// A time as the tables hold it. One with no zone is in UTC, as it was when it was exported.
    pub fn time(self, cell: &str) -> Result<String, BadTime> {
        let time = match (readings(cell), self.day_first, self.month_first) {
            ([None, None], ..) => return Err(BadTime::Unreadable),
            ([Some(one), Some(other)], ..) if one == other => one,
            ([Some(time), None] | [None, Some(time)], ..)
            | ([Some(time), _], true, false)
            | ([_, Some(time)], false, true) => time,
            _ => return Err(BadTime::Ambiguous),
        };
        Ok(time.to_rfc3339_opts(SecondsFormat::Secs, true))
    }
}

/// A time as it is read with the day before the month, and with the month before the day.
fn readings(cell: &str) -> [Option<DateTime<Utc>>; 2] {
    let cell = text(cell.trim());
    if cell.is_empty() {
        return [None; 2];
    }
    let standard =
        DateTime::parse_from_rfc3339(cell).or_else(|_| DateTime::parse_from_rfc2822(cell));
    let plain = [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%Y.%m.%d",
        "%d.%m.%y",
        "%d.%m.%Y",
        "%d %B %Y",
        "%d-%B-%y",
        "%d-%B-%Y",
        "%B %d %Y",
        "%A %B %d %Y",
        "%A %d %B %Y",
        "%Y%m%d",
    ];
    match standard
        .ok()
        .map(|time| time.to_utc())
        .or_else(|| counted(cell))
        .or_else(|| spelt(cell, &plain))
    {
        Some(time) => [Some(time); 2],
        None => [
            spelt(cell, &["%d/%m/%y", "%d/%m/%Y", "%d-%m-%Y"]),
            spelt(cell, &["%m/%d/%y", "%m/%d/%Y", "%m-%d-%Y"]),
        ],
    }
}

/// A spreadsheet's count of days, or Unix time in seconds or milliseconds.
fn counted(cell: &str) -> Option<DateTime<Utc>> {
    /// Spreadsheets count from 30 December 1899.
    const DAYS_BEFORE_1970: f64 = 25_569.0;
    let seconds = match cell.replace(',', ".").parse::<f64>().ok()? {
        days @ 1e4..1e5 => (days - DAYS_BEFORE_1970) * TimeDelta::days(1).as_seconds_f64(),
        seconds @ 1e8..1e10 => seconds,
        milliseconds @ 1e11..1e13 => milliseconds / 1000.0,
        _ => return None,
    };
    DateTime::from_timestamp(seconds.round() as i64, 0)
}

/// A date in one of some formats, and perhaps a time of day and a zone after it.
fn spelt(cell: &str, formats: &[&str]) -> Option<DateTime<Utc>> {
    let cell = cell.replace(", ", " ");
    formats.iter().find_map(|format| {
        let (date, rest) = NaiveDate::parse_and_remainder(&cell, format).ok()?;
        let rest = rest
            .trim_start_matches([' ', 'T'])
            .trim_end_matches("UTC")
            .trim_end_matches([' ', 'Z']);
        let clocks = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M", "%H%M%S"];
        let clock =
            clocks.iter().find_map(|clock| NaiveTime::parse_and_remainder(rest, clock).ok());
        let (time, zone) = clock.unwrap_or((NaiveTime::MIN, rest));
        // `%Y` would take the 02 of 02-01-24 for a year.
        let time = Some(NaiveDateTime::new(date, time))
            .filter(|_| chrono::Datelike::year(&date) >= 1000)?;
        match zone.trim() {
            "" => Some(time.and_utc()),
            zone => Some(
                DateTime::parse_from_str(&format!("{time} {zone}"), "%F %T%.f %#z").ok()?.to_utc(),
            ),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::{BadTime, DateOrder, number};

    #[test]
    fn a_number_is_the_same_in_any_spelling() {
        for cell in
            ["1234", " 1,234 ", "1.234", "1\u{a0}234", "1'234", "1234.0", "1.234,00", "1.234E+03"]
        {
            assert_eq!(number(cell), Some(1234), "{cell}");
        }
        assert_eq!(
            ["-12", "−12", "(12)", "-12,00", "0.0"].map(number),
            [-12, -12, -12, -12, 0].map(Some)
        );
        assert_eq!(["", "1.5", "12,34", "one", "-", "1e99"].map(number), [None; 6]);
    }

    #[test]
    fn a_time_is_the_same_in_any_spelling() {
        for cell in [
            "2024-03-21T14:05:00Z",
            "2024-03-21 15:05:00+01",
            "2024-03-21 14:05:00.000 UTC",
            "2024/03/21 14:05",
            "21.03.2024 14:05",
            "21/03/24 14:05:00",
            "3/21/2024 2:05 PM",
            "Mar 21, 2024, 2:05:00 PM",
            "21-Mar-2024 14:05",
            "21 March 2024 14:05",
            "45372,586805556",
            "1711029900",
        ] {
            assert_eq!(
                DateOrder::default().time(cell).as_deref(),
                Ok("2024-03-21T14:05:00Z"),
                "{cell}"
            );
        }
        assert_eq!(DateOrder::default().time("teatime"), Err(BadTime::Unreadable));
    }

    #[test]
    fn day_and_month_are_told_apart_only_by_another_date() {
        let mut order = DateOrder::default();
        assert_eq!(order.time("01/02/2024"), Err(BadTime::Ambiguous));
        order.learn_from("13/02/2024");
        assert_eq!(order.time("01/02/2024").unwrap(), "2024-02-01T00:00:00Z");
    }
}
