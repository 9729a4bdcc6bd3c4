//! Reading and setting a player's parameters.

use super::kind::Player;
use crate::message::words::quoted;
use crate::message::{Error, Result};
use crate::strategy::keep::Param;

impl Player {
    /// The strategy's parameters, in the order that they were declared.
    pub fn params(&self) -> &[Param] {
        self.kind.params().unwrap_or_default()
    }

    /// The same player with another value for one parameter.
    pub fn with_param(self, name: &str, value: i64) -> Result<Self> {
        let Some(params) = self.kind.params() else {
            return Err(Error::input(
                format!("{} has no parameters to set", quoted(&self.label)),
                "only keep files, fits, `casual` and `human` have parameters",
            ));
        };
        let mut params = params.to_vec();
        Param::set(&mut params, name, value)?;
        Ok(self.with_params(&params))
    }

    /// The same player with one value for each parameter, in order and within its range.
    pub(crate) fn with_values(&self, values: &[i64]) -> Self {
        let mut params = self.params().to_vec();
        for (param, &value) in params.iter_mut().zip(values) {
            param.value = value;
        }
        self.clone().with_params(&params)
    }

    fn with_params(self, params: &[Param]) -> Self {
        let kind = self.kind.with_params(params).unwrap_or(self.kind);
        Self { label: self.label, kind }
    }
}
