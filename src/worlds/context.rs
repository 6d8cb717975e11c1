//! What a world may use while it answers a command.

use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ahash::AHashMap;

use crate::control::Control;
use crate::options::Values;
use crate::options::standard::SEED;
use crate::random::Random;
use crate::search::Cache;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub settings: &'a Values,
    pub control: &'a Control,
    pub cache: &'a Cache,
    pub store: &'a Store,
    /// The actions played since the position was loaded.
    pub plies: u64,
}

impl Context<'_> {
    /// The same numbers whenever the same seed comes to the same ply.
    pub fn random(&self) -> Random {
        Random::at(self.settings.get(&SEED), self.plies)
    }
}

type Shelves = AHashMap<TypeId, Arc<dyn Any + Send + Sync>>;

/// What worlds keep for the length of a session, such as weights and solved tables: one value a type.
#[derive(Default)]
pub struct Store(Mutex<Shelves>);

impl Store {
    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.shelves().get(&TypeId::of::<T>())?.clone().downcast().ok()
    }

    pub fn discard<T: Any>(&self) {
        self.shelves().remove(&TypeId::of::<T>());
    }

    pub fn put<T: Any + Send + Sync>(&self, value: T) -> Arc<T> {
        let value = Arc::new(value);
        self.shelves().insert(TypeId::of::<T>(), value.clone());
        value
    }
}

impl Clone for Store {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.shelves().clone()))
    }
}
