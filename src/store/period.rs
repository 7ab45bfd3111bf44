//! The dates that people type to choose games by.

use chrono::{Days, Months, NaiveDate};

/// The first and last day of a year, a month or a day, written with the year first.
pub fn days_of(text: &str) -> Option<[NaiveDate; 2]> {
    let parts = text.split(['-', '.', '/', ' ']).filter(|part| !part.is_empty());
    let numbers: Vec<u32> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let year = *numbers.first().filter(|year| (1000..9999).contains(*year))? as i32;
    let (month, months) = match numbers[1..] {
        [] => (1, 12),
        [month] => (month, 1),
        [month, day] => return NaiveDate::from_ymd_opt(year, month, day).map(|day| [day, day]),
        _ => return None,
    };
    let first = NaiveDate::from_ymd_opt(year, month, 1)?;
    Some([first, first + Months::new(months) - Days::new(1)])
}

#[cfg(test)]
mod tests {
    use super::days_of;

    #[test]
    fn a_date_is_a_year_a_month_or_a_day() {
        let days = |text| days_of(text).map(|[first, last]| format!("{first} {last}"));
        assert_eq!(days("1972").unwrap(), "1972-01-01 1972-12-31");
        assert_eq!(days("1972.2").unwrap(), "1972-02-01 1972-02-29");
        assert_eq!(days("1972-07-11").unwrap(), "1972-07-11 1972-07-11");
        assert_eq!(["19", "1972-13", "11/07/1972", "July", "-"].map(days), [const { None }; 5]);
    }
}
